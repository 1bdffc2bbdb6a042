// The targets that a player drags, for the head to watch and the hands to reach.
import {Plane, Vector3} from 'three';
import {element, make, spoken} from './dom.js';
import {arrowOf} from './keys.js';

const AHEAD = 0.35; // metres from the head to its target, until that is moved
const MOVE_TIME = 0.3; // s for each of a drag's small moves
const NUDGE = 0.02; // metres for a key

export class Handles {
  /**
   * @param {import('./body_view.js').BodyView} view @param {import('./recording.js').LiveState} abilities
   * @param {import('./live.js').Live} live
   */
  constructor(view, {aims}, live) {
    this.view = view;
    this.live = live;
    /** A handle has no `point` until it is moved. */
    this.handles = (aims ? view.about.effectors : []).map((effector) => {
      const text = effector.gazes ? 'gaze' : spoken(effector.name);
      const button = make('button', {ariaLabel: `The target of the ${text}. Arrow keys move it.`}, make('span', {}, text));
      return {effector, button, point: /** @type {Vector3 | undefined} */ (undefined)};
    });
    for (const handle of this.handles) {
      this.#listen(handle);
      view.outline.push(this.#place(handle).sub(view.travel()).add(new Vector3(0.05, 0, 0)));
      element('handles').append(handle.button);
    }
  }

  reset() {
    for (const handle of this.handles) handle.point = undefined;
  }

  /** A walk takes a hand from its goal, and would leave the target behind. @param {Handles['handles'][0]} handle */
  #place({effector: {point: own, bone, gazes}, point}) {
    const {view} = this;
    if (point) return point.clone();
    const place = view.recording.place(new Vector3().fromArray(own), bone);
    return gazes ? place.add(view.marks.facing().multiplyScalar(AHEAD)) : place;
  }

  /** @param {Handles['handles'][0]} handle @param {Vector3} point */
  #move(handle, point) {
    const {name, gazes} = handle.effector;
    const to = point.toArray().map((value) => Number(value.toFixed(3)));
    handle.point = point;
    this.live.act(handle, {...(gazes ? {look_at: to} : {reach: {effector: name, to, look: false}}), over: MOVE_TIME});
    this.draw();
  }

  /** It moves in the plane that faces the camera. @param {Handles['handles'][0]} handle */
  #listen(handle) {
    const {button} = handle;
    const {camera, canvas} = this.view;
    button.onpointerdown = ({pointerId}) => button.setPointerCapture(pointerId);
    button.onpointermove = ({pointerId, clientX, clientY}) => {
      if (!button.hasPointerCapture(pointerId)) return;
      const {left, top, width, height} = canvas.getBoundingClientRect();
      const plane = new Plane().setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), this.#place(handle));
      const point = this.view.rayAt(2 * (clientX - left) / width - 1, 1 - 2 * (clientY - top) / height).ray.intersectPlane(plane, new Vector3());
      if (point) this.#move(handle, point);
    };
    button.onkeydown = (event) => {
      const [right, up] = arrowOf(event) ?? [];
      if (right === undefined) return;
      event.preventDefault();
      this.#move(handle, this.#place(handle).add(new Vector3(right, up, 0).applyQuaternion(camera.quaternion).multiplyScalar(NUDGE)));
    };
  }

  /** A target that has been left out of the picture comes back to the body. */
  draw() {
    for (const handle of this.handles) {
      const seen = this.view.pin(handle.button, this.#place(handle));
      if (!seen && !handle.button.matches(':active')) handle.point = undefined;
    }
  }
}
