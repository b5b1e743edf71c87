// The one table of scenes.
import type { Course } from './course/course';
import { gullyCourse } from './course/gully';
import { hillsCourse } from './course/hills';
import { squallCourse } from './course/squall';
import { STREET_S, streetCourse } from './course/street';
import { wreckageCourse } from './course/wreckage';

export const SCENE_NAMES = ['gully', 'hills', 'squall', 'wreckage', 'street'] as const;

export type SceneName = (typeof SCENE_NAMES)[number];

interface SceneEntry {
  label: string;
  caption: string;
  /** How long it runs when nothing hurries it. */
  length_s: number;
  course(seed: string): Course;
}

export const SCENES = {
  gully: { label: 'The gully', caption: 'Following the cockatoos down the creek.', length_s: 22, course: gullyCourse },
  hills: {
    label: 'The hills',
    caption: 'Low over the paddocks, with a storm on the skyline.',
    length_s: 26,
    course: hillsCourse,
  },
  squall: {
    label: 'The squall',
    caption: 'Into the cloud for a close look at the hail.',
    length_s: 46,
    course: squallCourse,
  },
  wreckage: {
    label: 'The wreckage',
    caption: 'Everything that was not tied down, and some of what was.',
    length_s: 46,
    course: wreckageCourse,
  },
  street: {
    label: 'The street',
    caption: 'Back through town. The yard is just around the corner.',
    length_s: STREET_S,
    course: streetCourse,
  },
} satisfies Record<SceneName, SceneEntry>;

export function isSceneName(text: unknown): text is SceneName {
  return SCENE_NAMES.some((name) => name === text);
}
