// Open ground: the valley's strips of farmland, and the plain that the other scenes fly over.
import { Matrix4, PlaneGeometry, Vector3 } from 'three';
import type { Point } from '../../protocol/model';
import type { Finish, Mesher } from '../../scene/kit/mesher';
import { PALETTE } from '../../scene/kit/palette';
import { hillsHeight, LAND_WIDTH, STRIP_LENGTH } from '../course/hills';
import type { Prop } from './prop';

const CELL = 5;
const POST_HEIGHT = 1.3;
/** Where one paddock ends and the next begins, across the valley. */
const BOUNDARIES = [-75, -20, 25, 70];

const PASTURE: Finish = { colour: PALETTE.lawn, mottle: 1 };
const STUBBLE: Finish = { colour: 0xd9b968, ribs: [0.5, 0, 0], mottle: 0.3 };
const CANOLA: Finish = { colour: 0xf2d42c, ribs: [0.4, 0, 0] };
const PLOUGHED: Finish = { colour: 0xb5653a, ribs: [0.7, 0, 0] };
const LUCERNE: Finish = { colour: 0x4f9a48, ribs: [0.35, 0, 0], mottle: 0.3 };
const HILLSIDE: Finish = { colour: 0xbfae62, mottle: 1 };
const CROPS = [PASTURE, CANOLA, LUCERNE, STUBBLE, PASTURE, PLOUGHED, STUBBLE];

function addWireFence(mesher: Mesher, posts: Point[]): void {
  posts.forEach(([x, y, z], post) => {
    mesher.rod([x, y - 0.3, z], [x, y + POST_HEIGHT, z], 0.09, PALETTE.darkTimber, 0.09, 3);
    const [nextX, nextY, nextZ] = posts[post + 1] ?? posts[post];
    for (const up of post + 1 < posts.length && !mesher.coarse ? [0.6, 1.1] : []) {
      mesher.rod([x, y + up, z], [nextX, nextY + up, nextZ], 0.03, PALETTE.palings[3], 0.03, 3);
    }
  });
}

function stepping(from: number, to: number): number[] {
  return Array.from({ length: (to - from) / CELL + 1 }, (_, step) => from + step * CELL);
}

/** Centred on the origin. */
export function strip(index: number): Prop {
  const middle = (index + 0.5) * STRIP_LENGTH;
  const heightAt = (x: number, z: number): number => hillsHeight(x, z + middle);
  const at = (x: number, z: number): Point => [x, heightAt(x, z), z];
  const rows = stepping(-STRIP_LENGTH / 2, STRIP_LENGTH / 2);
  return {
    paint: 'land',
    build(mesher) {
      for (const x of stepping(-LAND_WIDTH / 2, LAND_WIDTH / 2 - CELL)) {
        const paddock = BOUNDARIES.filter((boundary) => boundary <= x).length;
        const finish = paddock % BOUNDARIES.length === 0 ? HILLSIDE : CROPS[(index * 3 + paddock) % CROPS.length];
        rows
          .slice(1)
          .forEach((z) => mesher.face([at(x, z - CELL), at(x, z), at(x + CELL, z), at(x + CELL, z - CELL)], finish));
      }
      BOUNDARIES.forEach((x) =>
        addWireFence(
          mesher,
          rows.map((z) => at(x, z)),
        ),
      );
      addWireFence(
        mesher,
        stepping(BOUNDARIES[0], BOUNDARIES[BOUNDARIES.length - 1]).map((x) => at(x, rows[0])),
      );
    },
    finish({ attributes: { position, normal } }) {
      const facing = new Vector3();
      for (let i = 0; i < position.count; i++) {
        const [x, z] = [position.getX(i), position.getZ(i)];
        facing.set(heightAt(x - 1, z) - heightAt(x + 1, z), 2, heightAt(x, z - 1) - heightAt(x, z + 1)).normalize();
        normal.setXYZ(i, facing.x, facing.y, facing.z);
      }
    },
  };
}

/** It goes along under the camera, and reaches past any scene's range. Its grass is drawn by where it is in the world. */
export const GROUND: Prop = {
  paint: 'land',
  build: (mesher) =>
    mesher.add(new PlaneGeometry(420, 420, 42, 42), new Matrix4().makeRotationX(-Math.PI / 2), PASTURE),
};

export const FARMLAND: Prop = { ...GROUND, paint: 'paddocks' };
export const FLOODED: Prop = { ...GROUND, paint: 'flooded' };
