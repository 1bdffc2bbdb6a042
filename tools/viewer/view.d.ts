// What the page needs of any kind of result.
import type {Vector3} from 'three';
import type {Studio} from './studio.js';

/** As tools/scene/story.c writes it. */
export interface Span {lane: string, from: number, to: number, text: string, verdict?: string, failed?: boolean, about?: string}
export interface Story {sentence: string, caveats: string[], spans: Span[]}

/** Curves of one quantity share a plot. */
export interface Curve {quantity: string, name: string, dashed?: boolean, at: (frame: number) => number | null}

/** Something that can be searched for, picked and plotted. */
export interface Part {
  kind: string;
  title: string; // what people call it
  name: string; // what its file does
  also?: string; // more words that find it
  curves: () => Curve[];
  figures: () => string; // at the present time
  place: () => Vector3 | undefined;
}

export interface Label {text: string, at: Vector3, strong?: boolean}

export interface Clock {start: number, end: number, time: number, times: ArrayLike<number>, seek: (time: number) => void}

/** Angles are in degrees. */
export interface Angle {azimuth?: number, elevation?: number, zoom?: number}

export interface View extends Studio {
  clock: Clock;
  about: {title: string, story: Story};
  layers: [name: string, label: string][];
  parts: Part[];
  firstPlotted: Part[];
  searchHint: string;
  looks: string[];
  look: string;
  picked: Part | undefined;
  pick(part: Part | undefined): void;
  /** At a point of the picture, from -1 to 1. */
  partAt(x: number, y: number): Part | undefined;
  /** `concerned` has the names that the story is about just now. */
  labels(concerned: Map<string, Span>): Label[];
  /** Those of the page's legends that apply. */
  legends(): string[];
  remark(): string;
  draw(): void;
}
