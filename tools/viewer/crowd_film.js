// Reads the film that tools/film/film_page.c wrote into the page, and poses its people at any time.
import {Quaternion, Vector3} from 'three';
import {bytes} from './dom.js';

/**
 * @typedef {{name: string, puppet: number, first: number, count: number, scale: number, row: number, value: number}} Take
 * @typedef {{unit: number, length: number, rests: number[][], springs: number[][][], muscleNames: string[]}} SoftSkin
 * @typedef {{parts: {unit: number}[], firstMesh: number, muscles: number[][][], isThing: boolean, skin?: SoftSkin}} Puppet
 * @typedef {{title: string, story: import('./view.js').Story, start: number, period: number, frames: number, slope?: number, floor: number,
 *            tank?: number[], puppets: Puppet[], takes: Take[]} & import('./face.js').WithFaces} Description
 */

const PART_VALUES = 7;
const PLACE_UNIT = 0.0005;
const WHOLE = 32767;
const LONGEST_SIGHT = 10;
const LATER = new Quaternion();

export class Film {
  anchors = new Float32Array(bytes('anchors'));
  walls = new Float32Array(bytes('walls'));
  values = new Int16Array(bytes('frames'));
  // Of the take that was last found: where its sight starts in a frame, and its two frames round the present time.
  #sight = 0;
  #anchorsAt = [0, 0];
  #valuesAt = [0, 0];
  #share = 0;

  /** @param {Description} about */
  constructor(about) {
    this.about = about;
    this.times = Float64Array.from({length: Math.max(1, about.frames)}, (_, frame) => about.start + frame * about.period);
    this.start = about.start;
    this.end = this.times[this.times.length - 1];
    this.time = this.start;
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, this.start), this.end);
  }

  /** Turns to a take, and says whether it is present. @param {Take} take */
  find({puppet, first, count, row, value}, time = this.time) {
    const {parts, muscles} = this.about.puppets[puppet];
    const frame = (time - this.start) / this.about.period - first + 1e-6;
    const frames = [Math.floor(frame), Math.min(Math.floor(frame) + 1, count - 1)];
    this.#sight = PART_VALUES * parts.length;
    this.#anchorsAt = frames.map((index) => 3 * (row + index));
    this.#valuesAt = frames.map((index) => value + index * (this.#sight + PART_VALUES + muscles.length));
    this.#share = frame % 1;
    return frame >= 0 && frame < count - 0.5;
  }

  /** @param {ArrayLike<number>} array @param {number[]} starts @param {number} column */
  #between(array, [earlier, later], column) {
    return array[earlier + column] + this.#share * (array[later + column] - array[earlier + column]);
  }

  /** The origin of a part; the one past the last is the eyes. @param {number} part @param {Vector3} out */
  place(part, out) {
    for (let k = 0; k < 3; k++) {
      out.setComponent(k, this.#between(this.anchors, this.#anchorsAt, k) + PLACE_UNIT * this.#between(this.values, this.#valuesAt, PART_VALUES * part + k));
    }
    return out;
  }

  /** @param {number} part @param {Quaternion} out */
  turn(part, out) {
    const [before, after] = this.#valuesAt.map((start) => start + PART_VALUES * part + 3);
    return out.fromArray(this.values, before).normalize().slerp(LATER.fromArray(this.values, after).normalize(), this.#share);
  }

  /** From the eyes to what they look at. */
  sight() {
    const [x, y, z, distance] = [3, 4, 5, 6].map((k) => this.#between(this.values, this.#valuesAt, this.#sight + k) / WHOLE);
    return new Vector3(x, y, z).setLength(distance * LONGEST_SIGHT);
  }

  /** @param {number} muscle */
  activation(muscle) {
    return this.#between(this.values, this.#valuesAt, this.#sight + PART_VALUES + muscle) / WHOLE;
  }
}
