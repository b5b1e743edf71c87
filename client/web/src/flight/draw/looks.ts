// How each scene looks: its light, and the prop for each model that its course places.
import type { Point } from '../../protocol/model';
import type { Course } from '../course/course';
import { BIRD, KANGAROO, SHEEP, WING } from '../models/animals';
import { BOULDERS, COPSE, GHOST_GUM, GRASS_TREE, GUM, JACARANDA, LOG, REEDS } from '../models/bush';
import { BALE, HOMESTEAD, VANES, WINDMILL } from '../models/farm';
import { CREEK, TRESTLE, WALLS } from '../models/gorge';
import { FLYING_BIN, FLYING_HOIST, fragment, LEAF, RUIN, SHEET, STRUT, TORN_SAIL } from '../models/junk';
import { home, MILK_BAR, YARD } from '../models/lots';
import { FARMLAND, FLOODED, GROUND, strip } from '../models/paddocks';
import type { Prop } from '../models/prop';
import { BINS, CROSSING, POLE, ROAD, UTE, WIRES } from '../models/roads';
import { CLOUD, DOWNPOUR, DUST, FAR_CLOUD, HAIL } from '../models/vapour';
import type { SceneName, SCENES } from '../scenes';

type Light = readonly [colour: number, strength: number];

export interface Climate {
  sun: Point;
  lights: Record<'uSunlight' | 'uSkylight' | 'uBounce' | 'uZenith' | 'uHorizon' | 'uCloud', Light>;
  /** Each from 0 to 1. */
  gloom: number;
  rain: number;
  wind: number;
  fog_per_m: number;
  /** The share of the course's range before things start to melt into the sky. */
  clearShare: number;
  /** `glare` is the share of a full flash that lights the scene. */
  lightning?: { distance: number; height: number; glare: number };
}

type ModelOf<Name extends SceneName> =
  ReturnType<(typeof SCENES)[Name]['course']> extends Course<infer Model> ? Model : never;

export const LOOKS: { [Name in SceneName]: { climate: Climate; props: Record<ModelOf<Name>, Prop> } } = {
  gully: {
    climate: {
      sun: [0.5, 0.8, 0.3],
      lights: {
        uSunlight: [0xffe6bd, 1],
        uSkylight: [0xb5cbf5, 0.5],
        uBounce: [0xf0c090, 0.42],
        uZenith: [0x3f93e6, 1],
        uHorizon: [0xd8ecf5, 1],
        uCloud: [0xffffff, 1],
      },
      gloom: 0,
      rain: 0,
      wind: 7,
      fog_per_m: 0.002,
      clearShare: 0.75,
    },
    props: {
      walls: WALLS,
      creek: CREEK,
      trestle: TRESTLE,
      gum: GUM,
      ghostGum: GHOST_GUM,
      grassTree: GRASS_TREE,
      boulders: BOULDERS,
      reeds: REEDS,
      log: LOG,
      kangaroo: KANGAROO,
      bird: BIRD,
      wing: WING,
    },
  },
  hills: {
    climate: {
      sun: [-0.72, 0.5, 0.4],
      lights: {
        uSunlight: [0xffdca8, 1.15],
        uSkylight: [0xb0c4f0, 0.5],
        uBounce: [0xe8d2a8, 0.32],
        uZenith: [0x4a8ad8, 1],
        uHorizon: [0xb4c6dc, 1],
        uCloud: [0xfff6e6, 1],
      },
      gloom: 0.05,
      rain: 0,
      wind: 10,
      fog_per_m: 0.0012,
      clearShare: 0.8,
      lightning: { distance: 420, height: 55, glare: 0.25 },
    },
    props: {
      strip0: strip(0),
      strip1: strip(1),
      strip2: strip(2),
      strip3: strip(3),
      strip4: strip(4),
      strip5: strip(5),
      gum: GUM,
      copse: COPSE,
      homestead: HOMESTEAD,
      windmill: WINDMILL,
      vanes: VANES,
      sheep: SHEEP,
      bale: BALE,
      boulders: BOULDERS,
      kangaroo: KANGAROO,
      farCloud: FAR_CLOUD,
      downpour: DOWNPOUR,
    },
  },
  squall: {
    climate: {
      sun: [0.5, 0.6, -0.4],
      lights: {
        uSunlight: [0xeaf5dc, 0.35],
        uSkylight: [0x9cc0d8, 0.5],
        uBounce: [0x7c95a8, 0.3],
        uZenith: [0x1f3045, 1],
        uHorizon: [0x74aaa8, 1],
        uCloud: [0x93aabb, 1],
      },
      gloom: 1,
      rain: 0.2,
      wind: 22,
      fog_per_m: 0.003,
      clearShare: 0.4,
      lightning: { distance: 110, height: 90, glare: 0.7 },
    },
    props: { ground: FARMLAND, hail: HAIL, cloud: CLOUD, copse: COPSE, homestead: HOMESTEAD },
  },
  wreckage: {
    climate: {
      sun: [-0.6, 0.55, 0.5],
      lights: {
        uSunlight: [0xffd8a8, 1.05],
        uSkylight: [0xb4c0e6, 0.55],
        uBounce: [0xd0b8a8, 0.55],
        uZenith: [0x282a48, 1],
        uHorizon: [0x9a7078, 1],
        uCloud: [0xe89860, 1],
      },
      gloom: 0.9,
      rain: 0,
      wind: 26,
      fog_per_m: 0.004,
      clearShare: 0.25,
      lightning: { distance: 85, height: 70, glare: 0.4 },
    },
    props: {
      ground: FLOODED,
      sheet: SHEET,
      strut: STRUT,
      fragment2: fragment(2),
      fragment3: fragment(3),
      fragment4: fragment(4),
      sail: TORN_SAIL,
      bin: FLYING_BIN,
      hoist: FLYING_HOIST,
      copse: COPSE,
      ruin: RUIN,
    },
  },
  street: {
    climate: {
      sun: [0.45, 0.62, 0.62],
      lights: {
        uSunlight: [0xffdfb0, 1],
        uSkylight: [0xb5c4f0, 0.52],
        uBounce: [0xe8d2a8, 0.36],
        uZenith: [0x4f7fc0, 1],
        uHorizon: [0xe8dcc8, 1],
        uCloud: [0xf5ece6, 1],
      },
      gloom: 0.25,
      rain: 0,
      wind: 13,
      fog_per_m: 0.003,
      clearShare: 0.7,
    },
    props: {
      ground: GROUND,
      road: ROAD,
      crossing: CROSSING,
      pole: POLE,
      wires: WIRES,
      ute: UTE,
      bins: BINS,
      milkBar: MILK_BAR,
      yard: YARD,
      home0: home(0),
      home1: home(1),
      home2: home(2),
      home3: home(3),
      home4: home(4),
      gum: GUM,
      jacaranda: JACARANDA,
      copse: COPSE,
      dust: DUST,
      leaf: LEAF,
    },
  },
};
