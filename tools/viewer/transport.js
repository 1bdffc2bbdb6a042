// Playing, pausing and scrubbing a recording.
import {element, notify} from './dom.js';

const LONGEST_FRAME = 0.5; // s

export class Transport {
  #playing = false;
  #scrub = /** @type {HTMLInputElement} */ (element('scrub'));
  #typed = /** @type {HTMLInputElement} */ (element('clock'));
  #speed = /** @type {HTMLSelectElement} */ (element('speed'));

  /** @param {import('./view.js').Clock} clock @param {() => void} changed */
  constructor(clock, changed) {
    this.clock = clock;
    this.changed = changed;
    element('transport').hidden = !(clock.end > clock.start);
    Object.assign(this.#scrub, {min: clock.start, max: clock.end});
    element('play').onclick = () => this.toggle();
    this.#scrub.oninput = () => this.seek(Number(this.#scrub.value));
    this.#typed.onfocus = () => {
      this.#setPlaying(false);
      this.#typed.select();
    };
    this.#typed.onchange = () => this.#takeTyped();
    this.#setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  }

  toggle() {
    this.#typed.blur();
    this.#setPlaying(!this.#playing);
  }

  /** It pauses there. @param {number} time */
  seek(time) {
    this.#setPlaying(false);
    this.clock.seek(time);
    this.changed();
  }

  /** By whole frames. @param {number} count */
  step(count) {
    const {start, end, times, time} = this.clock;
    this.seek(time + count * (end - start) / Math.max(1, times.length - 1));
  }

  /** @param {number} seconds by the wall clock */
  advance(seconds) {
    const {clock} = this;
    if (!this.#playing) return;
    clock.seek(clock.time >= clock.end ? clock.start : clock.time + Math.min(seconds, LONGEST_FRAME) * Number(this.#speed.value));
    this.changed();
  }

  draw() {
    this.#scrub.value = String(this.clock.time);
    if (document.activeElement !== this.#typed) this.#typed.value = this.clock.time.toFixed(2);
  }

  /** Seconds, with a point or a comma; or minutes and seconds, as in 1:30. */
  #takeTyped() {
    const {start, end} = this.clock;
    const [, minutes = '0', seconds] = /^\s*(?:(\d+):)?(-?\d*\.?\d+)\s*s?\s*$/.exec(this.#typed.value.replace(',', '.')) ?? [];
    const time = 60 * Number(minutes) + Number(seconds);
    if (!(time >= start - 0.005 && time <= end + 0.005)) notify(`Type a time from ${start.toFixed(2)} to ${end.toFixed(2)} s.`);
    this.seek(Number.isNaN(time) ? this.clock.time : time);
    this.#typed.value = this.clock.time.toFixed(2);
  }

  /** @param {boolean} play */
  #setPlaying(play) {
    this.#playing = play && this.clock.end > this.clock.start;
    element('play').textContent = this.#playing ? 'Pause' : 'Play';
  }
}
