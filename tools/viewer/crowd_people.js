// A film's people and things, each part of a puppet drawn for all its takes at once.
import {Color, CylinderGeometry, DoubleSide, Group, InstancedMesh, Matrix4, MeshBasicMaterial, MeshStandardMaterial,
  Quaternion, SphereGeometry, Vector3} from 'three';
import {storedGeometry} from './bones.js';
import {ACTIVATION_COLOURS} from './muscles.js';

const CLOTHES = ['#6f8fb3', '#c98f6b', '#7fa888', '#b5849b', '#c2b280', '#8c8fa8'].map((colour) => new Color(colour));
const BONE = new Color(0xeee4cf);
const THING = new Color(0xe0a030);
const RAMP = ACTIVATION_COLOURS.map((colour) => new Color(colour));
const [AHEAD, MET] = [new Color('#2f7de1'), new Color('#e8421c')];
const NEAR = 4.5; // metres: a nearer target is someone or something, and not just the way ahead
const UP = new Vector3(0, 1, 0);
const [MATRIX, TURN, SIZE] = [new Matrix4(), new Quaternion(), new Vector3()];

/** @param {InstancedMesh} mesh @param {Matrix4} matrix @param {Color} colour */
function add(mesh, matrix, colour) {
  mesh.setMatrixAt(mesh.count, matrix);
  mesh.setColorAt(mesh.count++, colour);
}

/** @param {Vector3} from @param {Vector3} way @param {number} radius */
function rod(from, way, radius) {
  return MATRIX.compose(from.clone().addScaledVector(way, 0.5), TURN.setFromUnitVectors(UP, way.clone().normalize()),
    SIZE.set(radius, way.length(), radius));
}

export class People extends Group {
  /** @param {import('./crowd_film.js').Film} film */
  constructor(film) {
    super();
    this.film = film;
    const {puppets, takes} = film.about;
    this.anatomical = puppets.every(({muscles, isThing}) => isThing || muscles.length > 0);
    this.hasMuscles = puppets.some(({muscles}) => muscles.length > 0);
    this.parts = puppets.map(({parts, firstMesh, muscles}, puppet) => {
      const material = new MeshStandardMaterial({vertexColors: muscles.length > 0, roughness: 0.65, side: DoubleSide});
      const count = takes.filter((take) => take.puppet === puppet).length;
      return parts.map(({unit}, part) => new InstancedMesh(storedGeometry(firstMesh + part, unit), material, count));
    });
    this.muscles = new InstancedMesh(new SphereGeometry(1, 8, 6).scale(1, 0.6, 1), new MeshStandardMaterial({roughness: 0.5}),
      takes.reduce((sum, take) => sum + puppets[take.puppet].muscles.flat().length, 0));
    this.sights = new InstancedMesh(new CylinderGeometry(1, 1, 1, 4), new MeshBasicMaterial(), takes.length);
    this.meshes = [...this.parts.flat(), this.muscles, this.sights];
    for (const mesh of this.meshes) this.add(Object.assign(mesh, {frustumCulled: false}));
  }

  /** @param {number[][][]} muscles @param {Matrix4[]} frames one for each part */
  #addMuscles(muscles, frames) {
    muscles.forEach((points, m) => {
      const level = (RAMP.length - 1) * Math.min(this.film.activation(m), 0.999) ** 0.7;
      const colour = RAMP[Math.floor(level)].clone().lerp(RAMP[Math.floor(level) + 1], level % 1);
      const path = points.map(([part, ...at]) => new Vector3(...at).applyMatrix4(frames[part]));
      path.slice(1).forEach((to, i) => add(this.muscles, rod(path[i], to.clone().sub(path[i]), 0.0045), colour));
    });
  }

  /** @param {Set<string>} hidden */
  update(hidden) {
    const {film} = this;
    for (const mesh of this.meshes) mesh.count = 0;
    film.about.takes.forEach((take, index) => {
      if (!film.find(take)) return;
      const {muscles, isThing} = film.about.puppets[take.puppet];
      const parts = this.parts[take.puppet];
      const size = new Vector3().setScalar(take.scale);
      const frames = parts.map((_, part) => new Matrix4().compose(film.place(part, SIZE), film.turn(part, TURN), size));
      const colour = isThing ? THING : muscles.length ? BONE : CLOTHES[index % CLOTHES.length];
      if (isThing || !hidden.has('bones')) frames.forEach((frame, part) => add(parts[part], frame, colour));
      if (!hidden.has('muscles')) this.#addMuscles(muscles, frames);
      const sight = film.sight();
      if (hidden.has('gaze') || !sight.length()) return;
      const near = sight.length() < NEAR;
      if (!near) sight.setLength(this.anatomical ? 0.3 : 0.7);
      add(this.sights, rod(film.place(parts.length, new Vector3()), sight, this.anatomical ? 0.001 : 0.008), near ? MET : AHEAD);
    });
    for (const mesh of this.meshes) {
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }
}
