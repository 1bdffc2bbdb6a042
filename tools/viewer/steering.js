// The controls of a live simulation. Each sends an event of a scenario.
import {MathUtils} from 'three';
import {element, input, make, notify} from './dom.js';

const SHOVE_TIME = 0.1; // s
const SHOVES = new Map([['Forward', 0], ['Back', 180], ['Left', 90], ['Right', -90]]); // degrees to the left of the heading

export class Steering {
  #holder = element('steer');
  /** Each puts a control back as it starts. @type {(() => void)[]} */
  #resets = [];
  /** What each group of muscles has been set to. @type {Map<string, {drive: number, strength: number}>} */
  #settings = new Map();
  #group = input({value: 'all'});
  #heading = 0;

  /**
   * @param {import('./body_view.js').BodyView} view @param {import('./recording.js').LiveState} abilities
   * @param {import('./live.js').Live} live
   */
  constructor(view, abilities, live) {
    this.view = view;
    this.live = live;
    this.usualBone = this.bone = view.about.bones[abilities.shoved].name;
    this.shoveHeading = make('h2');
    if (abilities.aims && view.about.effectors.length) this.#holder.append(make('p', {className: 'hint'}, 'Drag a blue ring, and the head or the hand follows it.'));
    if (abilities.walks) this.#addWalking(abilities.turns);
    this.#addShoves(abilities.walks);
    if (abilities.controlled) this.#addNerves(abilities);
    this.#addMuscles(abilities.functions);
    this.#holder.append(make('h2', {}, 'This session'), make('p', {},
      make('button', {onclick: () => live.save()}, 'Save as a scenario'), make('button', {onclick: () => this.#restart(NaN)}, 'Start again')));
    this.pick(undefined);
  }

  /**
   * @param {string} name @param {[low: number, high: number, step: number, start: number]} range @param {string} unit
   * @param {(value: number) => void} [moved] as it is dragged
   */
  #slider(name, [min, max, step, start], unit, moved) {
    const slider = input({type: 'range', name, min: String(min), max: String(max), step: String(step)});
    const output = make('output');
    const show = (value = Number(slider.value)) => {
      slider.value = String(value);
      output.value = `${slider.value}${unit}`;
    };
    slider.oninput = () => {
      show();
      moved?.(Number(slider.value));
    };
    show(start);
    if (moved) this.#resets.push(() => show(start));
    this.#holder.append(make('label', {}, name, slider, output));
    return {slider, show};
  }

  /** @param {boolean} turns */
  #addWalking(turns) {
    this.#holder.append(make('h2', {}, 'Walk'));
    this.#slider('Speed', [-0.4, 1.7, 0.1, 0], ' m/s', (speed) => this.live.act('speed', {walk: {speed}}));
    if (!turns) return;
    this.#slider('Turn', [-180, 180, 5, 0], '°', (right) => this.live.act('heading', {walk: {heading: this.#heading = -right}}));
  }

  /** @param {boolean} stands */
  #addShoves(stands) {
    this.#holder.append(this.shoveHeading);
    const {slider} = this.#slider('Force', stands ? [50, 2000, 50, 400] : [5, 300, 5, 40], ' N');
    this.#holder.append(make('p', {}, ...[...SHOVES].map(([name, turn]) => make('button', {onclick: () => {
      const angle = MathUtils.degToRad(this.#heading + turn);
      const force = [Math.cos(angle), 0, -Math.sin(angle)].map((share) => Math.round(share * Number(slider.value)) + 0);
      this.live.act(Symbol(), {push: {bone: this.bone, force, for: SHOVE_TIME}});
    }}, name))));
  }

  /** @param {import('./recording.js').LiveState} abilities */
  #addNerves({aims, delay}) {
    const tone = Number(this.view.recording.rows.gaze[3].toFixed(2));
    this.#holder.append(make('h2', {}, 'Nervous system'));
    if (aims) this.#slider('Tone', [0, 1, 0.05, tone], '', (level) => this.live.act('tone', {tone: level}));
    const {slider} = this.#slider('Delay', [0, 200, 10, 1000 * delay], ' ms');
    slider.onchange = () => this.#restart(Number(slider.value) / 1000);
    this.#holder.append(make('p', {className: 'hint'}, 'A new delay starts the session again.'));
  }

  /** @param {string[]} functions */
  #addMuscles(functions) {
    const names = new Set(['all', ...functions, ...this.view.about.muscles.map(({title, name}) => title ?? name)]);
    const set = (/** @type {'drive' | 'strength'} */ key, /** @type {number} */ value) => {
      const group = this.#group.value;
      this.#settings.set(group, {drive: 0, strength: 100, ...this.#settings.get(group), [key]: value});
      this.live.act(`${key} ${group}`, key === 'drive' ? {drive: {[group]: value}} : {conditions: {[group]: {strength: value / 100}}});
    };
    this.#group.setAttribute('list', 'groups');
    this.#group.onfocus = () => this.#group.select();
    this.#holder.append(make('h2', {}, 'Muscles'), make('label', {}, 'Which', this.#group),
      make('datalist', {id: 'groups'}, ...[...names].map((name) => new Option(name))));
    const drive = this.#slider('Drive', [0, 1, 0.02, 0], '', (value) => set('drive', value));
    const strength = this.#slider('Strength', [0, 100, 5, 100], '%', (value) => set('strength', value));
    this.#group.oninput = () => {
      drive.show(this.#settings.get(this.#group.value)?.drive ?? 0);
      strength.show(this.#settings.get(this.#group.value)?.strength ?? 100);
    };
    this.#holder.append(make('p', {className: 'hint'}, 'Name a muscle, a group or a function, or click a muscle.'));
  }

  /** @param {number} delay */
  async #restart(delay) {
    if (!await this.live.restart(delay)) return;
    this.#settings.clear();
    this.#heading = 0;
    for (const reset of this.#resets) reset();
    notify(Number.isNaN(delay) ? 'It has started again.' : `It has started again, with a delay of ${Math.round(1000 * delay)} ms.`);
  }

  /** A picked muscle is the one to drive, and a picked bone the one to shove. @param {import('./view.js').Part | undefined} part */
  pick(part) {
    this.bone = part?.kind === 'bone' ? part.name : this.usualBone;
    this.shoveHeading.textContent = `Shove the ${this.view.boneParts.find(({name}) => name === this.bone)?.title}, for ${SHOVE_TIME} s`;
    if (part?.kind !== 'muscle') return;
    this.#group.value = part.name;
    this.#group.dispatchEvent(new Event('input'));
  }
}
