// The ways into a live match.
import type { App } from '../../app/app';
import type { Screen } from '../../app/screen';
import { api, NOT_FOUND } from '../../net/api';
import type { ApiError } from '../../net/api';
import type { Invitation } from '../../protocol/messages';
import { el } from '../../ui/dom';
import { failureScreen } from '../failure';
import { menuCard, nameField, requestButton } from '../menu/parts';
import { joinHash, tidyCode } from './links';
import { liveScreen, savedTicket, waysOn } from './live_screen';

export function takeSeat(app: App, { id, code }: Invitation, skipLobby = false): void {
  app.change({ introduced: true });
  const ticket = savedTicket(code) ?? { id, code, role: 'player', name: app.settings.name || undefined };
  app.show(liveScreen(app, ticket, skipLobby), joinHash(code));
}

export async function hostMatch(app: App, how: 'at_once' | 'with_friends', daily = false): Promise<void> {
  await app.catalogue();
  const { storm, yard, bots, listed } = app.settings;
  const weather = daily ? { daily } : { storm, yard };
  const atOnce = how === 'at_once';
  takeSeat(app, await api.create({ ...weather, listed, visibility: 'private', bots: atOnce ? bots : 0 }), atOnce);
}

function invitationScreen(app: App, invitation: Invitation): Screen {
  const join = requestButton(app, 'primary big', () => Promise.resolve(takeSeat(app, invitation)), 'Count me in');
  const name = nameField(app);
  name.addEventListener('keydown', ({ key }) => key === 'Enter' && join.click());
  const pitch = el('p', 'lead', 'There’s a storm on the way, and a crew that needs a hand with a shade sail.');
  return menuCard('Join the crew', 'narrow', pitch, name, join);
}

/** An invitation's link, which is also the address that a reload comes back to. */
export function joinScreen(app: App, typed: string): Screen {
  const code = tidyCode(typed);
  const ticket = savedTicket(code);
  if (ticket) {
    return liveScreen(app, ticket);
  }
  const element = el('p', { class: 'banner', role: 'status' }, 'Finding the crew…');
  const onFound = (invitation: Invitation): void => {
    if (app.settings.introduced) {
      history.replaceState(null, '', joinHash(invitation.code));
      takeSeat(app, invitation);
    } else {
      app.show(invitationScreen(app, invitation));
    }
  };
  const onFailed = ({ status, message }: ApiError): void => {
    const reason = status === 0 ? 'unreachable' : status === NOT_FOUND ? 'session_not_found' : 'refused';
    app.show(failureScreen({ code: reason, message }, waysOn(app)));
  };
  api.lookUp(code).then(
    (invitation) => element.isConnected && onFound(invitation),
    (error: ApiError) => element.isConnected && onFailed(error),
  );
  return { element };
}
