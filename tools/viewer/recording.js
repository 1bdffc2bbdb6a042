// Reads the scene that tools/scene/page.c wrote into the page, and poses it at any time.
import {Quaternion, Vector3} from 'three';

/**
 * @typedef {{name: string, layer: string, peak: number, volume: number, tendon: number,
 *            firstRoute: number, routeCount: number}} Muscle
 * @typedef {{name: string, bone: number, point: number[], gazes: boolean, radius: number,
 *            dumbbell?: {unit: number}}} Effector
 * @typedef {{kind: 'goal' | 'push' | 'load' | 'touch', effector: number, from: number, to: number,
 *            vector: number[], scale: number, thing: number, bone: number, point: number[]}} Mark
 * @typedef {{radius: number, box?: number[], axis?: number}} Thing
 * @typedef {{point: number[], normal: number[]}} Floor
 * @typedef {{title: string, body: string, planned: boolean, routeUnit: number,
 *            bones: {name: string, unit: number}[], muscles: Muscle[], eyes: {radius: number}[],
 *            things: Thing[], effectors: Effector[], marks: Mark[], floor?: Floor,
 *            conditions?: {name: string, muscles: number[]}[], skin?: {strain: boolean, muscles: boolean}}} Description
 */

const NODE_FLOATS = 7;
const PEAK_FORCE = 16384;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function bytes(id) {
  const text = atob(element(id).textContent ?? '');
  const array = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) array[i] = text.charCodeAt(i);
  return array.buffer;
}

/**
 * The last of `count` rising values that is not above `limit`, or the first.
 * @param {number} count @param {(index: number) => number} valueAt @param {number} limit
 */
export function lastUpTo(count, valueAt, limit) {
  let low = 0;
  for (let high = count; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= limit) low = middle;
    else high = middle;
  }
  return low;
}

export class Recording {
  /** @type {Description} */
  about = JSON.parse(element('description').textContent ?? '');
  times = new Float32Array(bytes('times'));
  effectors = new Float32Array(bytes('effectors'));
  gaze = new Float32Array(bytes('gaze'));
  activations = new Uint8Array(bytes('activations'));
  #capacities = this.about.conditions && new Uint8Array(bytes('capacities'));
  #forces = new Uint16Array(bytes('forces'));
  #nodes = new Float32Array(bytes('nodes'));
  #routes = new Int32Array(bytes('routes'));
  #routePoints = new Int16Array(bytes('route-points'));

  start = this.times[0];
  end = this.times[this.times.length - 1];
  firstEye = this.about.bones.length;
  firstThing = this.firstEye + this.about.eyes.length;
  /** The bones, eyes and things at the present time. */
  poses = Array.from({length: this.firstThing + this.about.things.length},
    () => ({position: new Vector3(), quaternion: new Quaternion(), present: true}));
  time = this.start;
  frame = 0;

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, this.start), this.end);
    this.frame = lastUpTo(this.times.length, (f) => this.times[f], this.time + 1e-6);
    const next = Math.min(this.frame + 1, this.times.length - 1);
    const share = Math.max(0, this.time - this.times[this.frame]) / (this.times[next] - this.times[this.frame] || 1);
    const position = new Vector3();
    const quaternion = new Quaternion();
    this.poses.forEach((pose, node) => {
      const [a, b] = [this.frame, next].map((f) => (f * this.poses.length + node) * NODE_FLOATS);
      pose.position.fromArray(this.#nodes, a).lerp(position.fromArray(this.#nodes, b), share);
      pose.present = pose.quaternion.fromArray(this.#nodes, a + 3).lengthSq() > 0;
      if (pose.present && quaternion.fromArray(this.#nodes, b + 3).lengthSq() > 0) pose.quaternion.slerp(quaternion, share);
    });
  }

  /** Moves a point from a node's frame into the world. @param {Vector3} point @param {number} node */
  place(point, node) {
    return point.applyQuaternion(this.poses[node].quaternion).add(this.poses[node].position);
  }

  /** The points of a muscle's path, in the world. @param {number} index */
  path(index) {
    const {firstRoute, routeCount} = this.about.muscles[index];
    const route = 3 * (firstRoute + lastUpTo(routeCount, (r) => this.#routes[3 * (firstRoute + r)], this.frame));
    const points = [];
    for (let i = 0; i < this.#routes[route + 2]; i++) {
      const at = 4 * (this.#routes[route + 1] + i);
      const point = new Vector3().fromArray(this.#routePoints, at + 1).multiplyScalar(this.about.routeUnit);
      points.push(this.place(point, this.#routePoints[at]));
    }
    return points;
  }

  /** @param {number} muscle @param {number} frame */
  activation(muscle, frame = this.frame) {
    return this.activations[frame * this.about.muscles.length + muscle] / 255;
  }

  /** The share of its healthy strength that a muscle has. @param {number} muscle @param {number} frame */
  capacity(muscle, frame = this.frame) {
    return this.#capacities ? this.#capacities[frame * this.about.muscles.length + muscle] / 255 : 1;
  }

  /** In newtons. @param {number} muscle @param {number} frame */
  force(muscle, frame = this.frame) {
    const {muscles} = this.about;
    return this.#forces[frame * muscles.length + muscle] / PEAK_FORCE * muscles[muscle].peak;
  }
}
