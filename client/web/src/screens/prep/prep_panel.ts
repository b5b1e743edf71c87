import type { App } from '../../app/app';
import type { MatchState } from '../../match/match_state';
import { CORNERS } from '../../protocol/messages';
import type { Frame } from '../../protocol/model';
import { el, setText } from '../../ui/dom';
import { choice, fact, heading } from '../../ui/widgets';
import { clockTime, percent } from '../../ui/words';
import type { Panel, PanelContext } from '../match/panel';
import { ReadyButton } from '../match/ready_button';
import { secondsUntil } from '../match/time_left';
import { AnchorButtons } from './anchor_buttons';
import { Coach } from './coach';
import { CornerRows } from './corner_rows';
import { forecastChart } from './forecast_chart';
import { SailOptions } from './sail_options';

const HURRY_S = 15;

/** A phone has room for one part at a time. */
function tabs(sheet: () => HTMLElement): HTMLElement {
  const parts = choice(
    el('span', 'unseen', 'Show'),
    [
      ['corners', 'Corners'],
      ['sail', 'Sail & spares'],
      ['forecast', 'Forecast'],
    ],
    (part) => (sheet().dataset.part = part),
  );
  parts.set('corners');
  parts.element.classList.add('tabs');
  return parts.element;
}

export class PrepPanel implements Panel {
  readonly element: HTMLElement;
  private readonly app: App;
  private readonly anchors: AnchorButtons;
  private readonly corners: CornerRows;
  private readonly options: SailOptions;
  private readonly coach: Coach;
  private readonly ready: ReadyButton;
  private readonly timer = el('span', { class: 'timer', role: 'timer' });
  private readonly facts = { money: el('span', 'money'), shade: el('span'), twist: el('span'), area: el('span') };

  constructor({ app, match, send }: PanelContext) {
    const { facts } = this;
    this.app = app;
    this.anchors = new AnchorButtons(match.yard.anchors, match.rig, send);
    this.corners = new CornerRows(match.shop, send);
    this.options = new SailOptions(match.shop, send);
    this.coach = new Coach(app, send);
    this.ready = new ReadyButton(send);
    const forecast = el(
      'section',
      'forecast-card',
      el('h2', '', `Forecast: ${match.storm.title}`),
      forecastChart(match.storm),
    );
    const sheet: HTMLElement = el(
      'section',
      { class: 'card sheet prep covers', 'data-part': 'corners' },
      el('header', 'awning', heading('Rig the sail'), this.timer),
      tabs(() => sheet),
      el(
        'div',
        { class: 'card-body', tabindex: 0 },
        el('div', 'rig-options', this.corners.element, this.options.element),
        forecast,
      ),
      el(
        'footer',
        '',
        el(
          'dl',
          'facts',
          fact('Money', facts.money),
          fact('Shade', facts.shade),
          fact('Twist', facts.twist),
          fact('Area', facts.area),
        ),
        this.ready.element,
      ),
    );
    this.element = el(
      'div',
      '',
      el('div', 'coach-space covers', this.coach.element),
      el('div', 'forecast-space covers'),
      this.anchors.element,
      sheet,
    );
  }

  update(match: MatchState, frame: Frame, now_ms: number): void {
    const { rig } = match;
    const up = rig.corners.length === CORNERS;
    const left_s = secondsUntil(match.ends, frame);
    this.anchors.update(this.app.stage, rig);
    this.corners.update(match, frame);
    this.options.update(rig, now_ms);
    this.coach.update(rig);
    this.ready.update(match, up ? 'Ready' : 'Go without a sail');
    this.ready.element.classList.toggle('primary', up);
    setText(this.timer, clockTime(left_s));
    this.timer.classList.toggle('hurry', left_s < HURRY_S);
    setText(this.facts.money, `$${rig.money}`);
    setText(this.facts.shade, up ? percent(frame.shade) : '–');
    setText(this.facts.twist, up ? `${Math.abs(rig.twist).toFixed(1)} m` : '–');
    setText(this.facts.area, up ? `${Math.round(rig.area)} m²` : '–');
  }
}
