import type { App } from '../../app/app';
import type { Screen } from '../../app/screen';
import { api, isNotFound } from '../../net/api';
import { CODE_LENGTH } from '../../protocol/messages';
import { el, setText } from '../../ui/dom';
import { takeSeat } from '../match/entry';
import { tidyCode } from '../match/links';
import { menuCard, nameField, requestButton } from './parts';

export function codeScreen(app: App): Screen {
  const input = el('input', {
    type: 'text',
    class: 'code-input',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
    'aria-describedby': 'code-problem',
  });
  const problem = el('p', { id: 'code-problem', class: 'problem', role: 'alert' });
  const join = async (): Promise<void> => {
    const code = tidyCode(input.value);
    if (code.length !== CODE_LENGTH) {
      setText(problem, `A code has ${CODE_LENGTH} letters.`);
      return;
    }
    try {
      takeSeat(app, await api.lookUp(code));
    } catch (error) {
      if (!isNotFound(error)) {
        throw error;
      }
      setText(problem, `No crew has the code ${code}. Check it with whoever gave it to you.`);
    }
  };
  const submit = requestButton(app, 'primary big', join, 'Join');
  const form = el('div', 'stack', el('label', 'field', 'The crew’s code', input), problem, nameField(app), submit);
  form.addEventListener('keydown', ({ key, target }) => key === 'Enter' && target !== submit && submit.click());
  queueMicrotask(() => input.focus());
  return menuCard('Join by code', 'narrow', form);
}
