// Soft bodies in a tank, or in open water. Picking one follows it, and one alone is always followed.
import {Box3, BoxGeometry, Color, EdgesGeometry, GridHelper, LineBasicMaterial, LineSegments, Mesh, MeshStandardMaterial, PlaneGeometry,
  Vector3} from 'three';
import {Film} from './crowd_film.js';
import {spoken} from './dom.js';
import {corners, Studio} from './studio.js';
import {Swimmers} from './swimmers.js';

const MOST_NAMED = 8; // of more, only the one that is followed, and those that the story is about
const WATER = 0xcfe6ee;
const LINES = 0x9cc3d1;

/** @typedef {import('./view.js').Part} Part @typedef {import('./view.js').View} View @typedef {import('./crowd_film.js').Take} Take */

/** @implements {View} */
export class TankView extends Studio {
  searchHint = 'Find one to follow';
  /** @type {string[]} */
  looks = [];
  look = '';
  /** @type {Part | undefined} */
  picked = undefined;
  /** @type {[string, string][]} */
  layers = [['skin', 'skin'], ['bones', 'springs'], ['muscles', 'muscles']];

  /** @param {HTMLCanvasElement} canvas @param {import('./crowd_film.js').Description} about */
  constructor(canvas, about) {
    super(canvas);
    this.about = about;
    this.clock = new Film(about);
    this.swimmers = new Swimmers(this.clock);
    this.animals = about.takes.filter((take) => this.#lengthOf(take));
    this.parts = this.animals.map((take) => this.#partOf(take));
    this.firstPlotted = this.parts.length === 1 && about.frames > 1 ? this.parts : [];
    const half = new Vector3().fromArray(about.tank ?? [0, 0, 0]);
    const longest = this.animals.reduce((most, take) => Math.max(most, this.#lengthOf(take)), 0);
    this.bounds = half.x ? new Box3(half.clone().negate(), half) : new Box3().setFromArray(this.clock.anchors).expandByScalar(longest);
    this.scenery = half.x ? this.#tank(half) : this.#grid(longest);
    this.scene.background = new Color(WATER);
    this.scene.add(this.swimmers, this.scenery);
  }

  /** @param {Vector3} half */
  #tank({x, y, z}) {
    const sand = new Mesh(new PlaneGeometry(2 * x, 2 * z).rotateX(-Math.PI / 2).translate(0, -y, 0), new MeshStandardMaterial({color: 0xd9cfb0}));
    return sand.add(new LineSegments(new EdgesGeometry(new BoxGeometry(2 * x, 2 * y, 2 * z)), new LineBasicMaterial({color: LINES})));
  }

  /** Open water has nothing else to show how far they go. @param {number} cell */
  #grid(cell) {
    const cells = 2 * Math.ceil(this.bounds.getSize(new Vector3()).length() / cell / 2 + 4);
    const grid = new GridHelper(cells * cell, Math.min(cells, 400), LINES, LINES);
    this.bounds.getCenter(grid.position).setY(this.bounds.min.y);
    return grid;
  }

  /** 0 for a thing. @param {Take} take */
  #lengthOf(take) {
    return this.about.puppets[take.puppet].skin?.length ?? 0;
  }

  /** Its centre of mass, if it is there. @param {Take} take */
  #centre(take, time = this.clock.time) {
    return this.clock.find(take, time) ? this.clock.place(this.about.puppets[take.puppet].parts.length, new Vector3()) : undefined;
  }

  /** @param {Take} take @returns {Part} */
  #partOf(take) {
    const film = this.clock;
    const speed = (/** @type {number} */ frame) => {
      const [from, to] = [frame - 1, frame + 1].map((index) => this.#centre(take, film.times[index] ?? NaN));
      return from && to ? from.distanceTo(to) / (2 * this.about.period) : null;
    };
    const names = this.about.puppets[take.puppet].skin?.muscleNames ?? [];
    const muscles = [0, 1].filter((m) => m < names.length).map((m) => ({
      quantity: 'Activation', name: spoken(names[m]), at: (/** @type {number} */ frame) => (film.find(take, film.times[frame]) ? film.activation(m) : null),
    }));
    return {
      kind: 'swimmer', title: take.name, name: take.name,
      curves: () => [{quantity: 'Speed (m/s)', name: take.name, at: speed}, ...muscles],
      figures: () => `${this.#lengthOf(take).toPrecision(2)} m long`,
      place: () => this.#centre(take),
    };
  }

  get #followed() {
    return this.animals.length === 1 ? this.animals[0] : this.picked && this.animals[this.parts.indexOf(this.picked)];
  }

  /** @param {Part | undefined} part */
  pick(part) {
    const changed = part !== this.picked;
    this.picked = part;
    if (changed) this.reset();
  }

  /** The one whose middle the ray passes nearest, within half its length. @param {number} x @param {number} y */
  partAt(x, y) {
    const {ray} = this.rayAt(x, y);
    const misses = this.animals.map((take) => ray.distanceToPoint(this.#centre(take) ?? new Vector3(1e9, 1e9, 1e9)) / this.#lengthOf(take));
    return this.parts[misses.indexOf(misses.reduce((least, miss) => Math.min(least, miss), 0.5))];
  }

  /** @param {Map<string, import('./view.js').Span>} concerned */
  labels(concerned) {
    return this.parts.flatMap((part, index) => {
      const at = this.parts.length > 1 && (this.parts.length <= MOST_NAMED || part === this.picked || concerned.has(part.name)) && part.place();
      return at ? [{text: part.title, at: at.setY(at.y + 0.3 * this.#lengthOf(this.animals[index])), strong: part === this.picked}] : [];
    });
  }

  legends() {
    return this.swimmers.muscles.count > 0 ? ['legend'] : [];
  }

  remark() {
    const take = this.#followed;
    return take && !this.clock.find(take) ? `${take.name} is gone.` : '';
  }

  /** @override @param {import('./view.js').Angle} angle */
  frame(angle) {
    const take = this.#followed;
    const centre = take && (this.#centre(take) ?? this.#centre(take, this.clock.start));
    const room = this.about.frames > 1 ? new Vector3(0.9, 0.3, 0.9) : new Vector3(0.6, 0.2, 0.2);
    const {min, max} = centre ? new Box3(centre, centre.clone()).expandByVector(room.multiplyScalar(this.#lengthOf(take))) : this.bounds;
    this.outline = corners(min, max);
    const tank = this.about.tank?.[0] && !take; // whose near corners may be left out
    super.frame({azimuth: 80, elevation: tank ? 24 : 35, ...angle, zoom: (angle.zoom ?? 1) * (tank ? 1.25 : 1)});
  }

  draw() {
    const shift = this.#followed && this.#centre(this.#followed)?.sub(this.controls.target);
    if (shift) for (const point of [this.controls.target, this.camera.position]) point.add(shift);
    this.scenery.visible = !this.hidden.has('ground');
    this.swimmers.update(this.hidden);
    this.render();
  }
}
