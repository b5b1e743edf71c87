// Cloud, dust and hail. Each is 1 in radius, and all but the hail are cards that their paint draws on.
import type { Mesher } from '../../scene/kit/mesher';
import type { Prop } from './prop';

function addCard(mesher: Mesher): void {
  mesher.panel([0, 0, 0], 2, 2, 0xffffff);
}

export const CLOUD: Prop = { paint: 'cloud', build: addCard };
export const DUST: Prop = { paint: 'dust', build: addCard };
export const FAR_CLOUD: Prop = { paint: 'farCloud', order: 1, build: addCard };
export const DOWNPOUR: Prop = { paint: 'downpour', order: 1.5, build: addCard };
export const HAIL: Prop = { paint: 'bright', build: (mesher) => mesher.blob([0, 0, 0], [1, 1, 1], 0xe3f4ff, 6) };
