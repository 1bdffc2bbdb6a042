// The link to `sinew play`: it fetches frames, and sends what the player does. It stands in for the transport.
import {description, download, element, notify} from './dom.js';
import {Handles} from './handles.js';
import {Steering} from './steering.js';

const SHORTEST_GAP = 40; // ms between two actions of a drag or a slider
const RETRY = 1000; // ms
const FASTEST_FRAMES = 12; // ms between them, whatever the screen's rate

/** @param {number} milliseconds */
function wait(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

export class Live {
  /** The latest action of each control that is still to be sent. @type {Map<unknown, object>} */
  #waiting = new Map();
  #sending = false;
  #fetching = false;
  #fetchedAt = 0;

  /**
   * @param {import('./body_view.js').BodyView} view @param {import('./recording.js').LiveState} abilities
   * @param {import('./panels.js').Panels} panels @param {() => void} changed
   */
  constructor(view, abilities, panels, changed) {
    this.view = view;
    this.changed = changed;
    this.handles = new Handles(view, abilities, this);
    this.steering = new Steering(view, abilities, this);
    element('scrub').hidden = element('speed').hidden = true;
    element('clock').setAttribute('readonly', '');
    element('play').onclick = () => this.toggle();
    panels.offer('steer');
    panels.open('steer');
  }

  /** Says why, if it is refused. @param {string} name @param {unknown} [body] */
  async #ask(name, body) {
    try {
      const answer = await fetch(name, body === undefined ? {} : {method: 'POST', body: JSON.stringify(body)});
      const text = await answer.text();
      if (answer.ok) return text;
      notify(text.replace(/^the action(:\d+)?: /, ''));
    } catch {
      notify('sinew play has ended. Run it again for a new address.');
    }
    return undefined;
  }

  /** An event of a scenario. A control's newer one replaces any that has not left yet. @param {unknown} control @param {object} action */
  async act(control, action) {
    this.#waiting.set(control, action);
    if (this.#sending) return;
    this.#sending = true;
    for (const [key, next] of this.#waiting) {
      this.#waiting.delete(key);
      await Promise.all([this.#ask('act', next), wait(SHORTEST_GAP)]);
    }
    this.#sending = false;
  }

  /** @param {number} delay in seconds, or NaN for the same */
  async restart(delay) {
    this.#waiting.clear();
    if (await this.#ask('start', Number.isNaN(delay) ? {} : {delay}) === undefined) return false;
    this.handles.reset();
    return true;
  }

  async save() {
    const text = await this.#ask('scenario.yaml');
    if (text) download(`${this.view.about.title}-played.yaml`, new Blob([text], {type: 'application/yaml'}));
  }

  toggle() {
    this.#ask('pause', !this.view.about.live?.paused);
  }

  /** It cannot go back, or skip. */
  seek() {}
  step() {}

  /** @param {import('./view.js').Part | undefined} part */
  pick(part) {
    this.steering.pick(part);
  }

  /** At each of the screen's frames. */
  async advance() {
    if (this.#fetching || performance.now() < this.#fetchedAt + FASTEST_FRAMES) return;
    this.#fetching = true;
    this.#fetchedAt = performance.now();
    const text = await this.#ask('frame');
    if (text) {
      const source = new DOMParser().parseFromString(text, 'text/html');
      Object.assign(this.view.about, description(source));
      this.view.clock.append(source);
      this.steering.follow();
      this.changed();
    } else {
      await wait(RETRY);
    }
    this.#fetching = false;
  }

  draw() {
    element('play').textContent = this.view.about.live?.paused ? 'Play' : 'Pause';
    /** @type {HTMLInputElement} */ (element('clock')).value = this.view.clock.time.toFixed(2);
    this.handles.draw();
  }
}
