// Leads a player to the next job: a line of advice, a pointer to the place, and a prompt once it is in reach.
import type { App } from '../../app/app';
import { keyLabel } from '../../input/keys';
import type { Grip } from '../../input/wish';
import type { Frame, PlayerState, Yard } from '../../protocol/model';
import { el, placeAt, setAttribute, setChildren, setShown, setText, setVariable } from '../../ui/dom';
import { icon } from '../../ui/icons';
import { keepInside } from '../../ui/spread';
import { cornerLetter, percent } from '../../ui/words';
import { jobPoint, JOBS, mostPressing } from './jobs';
import type { Job, Need } from './jobs';

const POINTER_MARGIN_PX = 44;
/** Enough to clear a corner's letter. */
const CORNER_LIFT_PX = 74;
const PROMPT_MARGIN_PX = { x: 96, y: 72 };
/** Loads flicker about their thresholds, and advice must stay long enough to read. */
const CALM_ADVICE_MS = 2500;
const PAD_BUTTONS: Record<Grip, string> = { use: 'A', ease: 'X' };

function idleAdvice(frame: Frame): string {
  if (frame.corners.length === 0) {
    return 'No sail is up. The garden is on its own.';
  }
  const stranded =
    frame.corners.some(({ broken }) => broken) && frame.players.every(({ carrying }) => carrying !== 'spare');
  return stranded ? 'No spares left. Nurse the corners you still have.' : '';
}

export class Guide {
  private readonly advice = el('p', { class: 'advice', role: 'status' });
  private readonly pointerFace = el('span', 'face');
  private readonly pointer = el(
    'div',
    { class: 'pinned-to-yard pointer', 'aria-hidden': 'true', hidden: true },
    el('span', 'tip'),
    this.pointerFace,
  );
  private readonly cap = el('span', 'cap');
  private readonly ring = el('span', 'ring', this.cap);
  private readonly title = el('b');
  private readonly detail = el('small');
  private readonly prompt = el(
    'div',
    { class: 'pinned-to-yard prompt', hidden: true },
    this.ring,
    el('span', 'words', this.title, this.detail),
  );
  readonly element = el('div', 'layer', this.pointer, this.prompt, this.advice);
  private need: Need | null = null;
  private need_ms = 0;

  constructor(
    private readonly app: App,
    private readonly yard: Yard,
  ) {}

  update(frame: Frame, player: PlayerState, now_ms: number): void {
    const need = mostPressing(frame, player);
    if (need?.urgent || this.need?.urgent || now_ms - this.need_ms > CALM_ADVICE_MS) {
      this.need = need;
      this.need_ms = now_ms;
    }
    const job = player.action === 'none' ? player.offer : player.action;
    setText(this.advice, player.pose === 'down' ? 'Knocked flat!' : (this.need?.reason ?? idleAdvice(frame)));
    this.advice.classList.toggle('urgent', this.need?.urgent ?? false);
    this.updatePrompt(job === 'none' ? null : job, frame, player);
    const trimming =
      (job === 'tighten' || job === 'ease') && (this.need?.job === 'tighten' || this.need?.job === 'ease');
    const there = trimming ? player.corner === this.need?.corner : job === this.need?.job;
    this.updatePointer(there ? null : this.need, frame);
  }

  private buttonName(grip: Grip): string {
    return this.app.device === 'gamepad' ? PAD_BUTTONS[grip] : keyLabel(this.app.settings.keys[grip]);
  }

  private updatePointer(need: Need | null, frame: Frame): void {
    const point = need && jobPoint(need.job, need.corner, this.yard, frame);
    setShown(this.pointer, point !== null);
    if (!need || !point) {
      return;
    }
    if (this.pointer.dataset.job !== need.job) {
      this.pointer.dataset.job = need.job;
      setChildren(this.pointerFace, icon(JOBS[need.job].icon));
    }
    const { view, clear } = this.app.stage;
    const target = view.project(point);
    const lift = need.job === 'repair' ? CORNER_LIFT_PX : POINTER_MARGIN_PX;
    const spot = keepInside({ x: target.x, y: target.y - lift }, clear, POINTER_MARGIN_PX);
    placeAt(this.pointer, spot);
    setVariable(this.pointer, 'turn', `${Math.atan2(target.y - spot.y, target.x - spot.x).toFixed(2)}rad`);
    this.pointer.classList.toggle('urgent', need.urgent);
  }

  private updatePrompt(job: Job | null, frame: Frame, player: PlayerState): void {
    const point = job && jobPoint(job, player.corner, this.yard, frame);
    setShown(this.prompt, point !== null);
    if (!job || !point) {
      return;
    }
    const { view, clear } = this.app.stage;
    const touch = this.app.device === 'touch';
    const cap = touch ? 'Hold' : this.buttonName(job === 'ease' ? 'ease' : 'use');
    const trim = job === 'tighten' || job === 'ease' ? `Trim ${percent(frame.corners[player.corner].trim)}` : '';
    const how = touch ? '' : job === 'tighten' ? `${this.buttonName('ease')} eases` : `Hold ${cap}`;
    setAttribute(this.prompt, 'data-job', job);
    setText(this.cap, cap);
    this.cap.classList.toggle('long', cap.length > 1);
    setText(this.title, JOBS[job].title(cornerLetter(player.corner)));
    setText(this.detail, [trim, how].filter(Boolean).join(' · '));
    setVariable(this.ring, 'fill', player.action === 'none' ? 0 : player.progress);
    placeAt(this.prompt, keepInside(view.project(point), clear, PROMPT_MARGIN_PX.x, PROMPT_MARGIN_PX.y));
  }
}
