// A film's people and things, each part of a puppet drawn for all its takes at once.
import {Color, CylinderGeometry, DoubleSide, Group, InstancedMesh, Line3, Matrix4, Mesh, MeshBasicMaterial, MeshStandardMaterial,
  Quaternion, RingGeometry, SphereGeometry, Vector3} from 'three';
import {storedGeometry} from './bones.js';
import {readFaces} from './face.js';
import {ACTIVATION_COLOURS} from './muscles.js';

const CLOTHES = ['#6f8fb3', '#c98f6b', '#7fa888', '#b5849b', '#c2b280', '#8c8fa8'].map((colour) => new Color(colour));
const BONE = new Color(0xeee4cf);
const THING = new Color(0xe0a030);
const RAMP = ACTIVATION_COLOURS.map((colour) => new Color(colour));
const [AHEAD, MET] = [new Color('#2f7de1'), new Color('#e8421c')];
const [FOLLOWED, PALE] = [new Color('#ff9d00'), new Color('#e3e6ea')];
const IN_THE_WAY = 0.55; // metres from the camera's line to the one who is followed
const NEAR = 4.5; // metres: a nearer target is someone or something, and not just the way ahead
const HEAD_RADIUS = 0.12; // metres
const MUSCLE_RADIUS = 0.0045; // metres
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

/** With room for all of a film's muscles. @param {import('./crowd_film.js').Film} film */
export function muscleMesh({about: {takes, puppets}}) {
  return new InstancedMesh(new SphereGeometry(1, 8, 6).scale(1, 0.6, 1), new MeshStandardMaterial({roughness: 0.5}),
    takes.reduce((sum, take) => sum + puppets[take.puppet].muscles.flat().length, 0));
}

/**
 * Those of the take that the film has last found.
 * @param {InstancedMesh} mesh @param {import('./crowd_film.js').Film} film @param {number[][][]} muscles
 * @param {Matrix4[]} frames one for each part @param {number} radius
 */
export function addMuscles(mesh, film, muscles, frames, radius) {
  muscles.forEach((points, m) => {
    const level = (RAMP.length - 1) * Math.min(film.activation(m), 0.999) ** 0.7;
    const colour = RAMP[Math.floor(level)].clone().lerp(RAMP[Math.floor(level) + 1], level % 1);
    const path = points.map(([part, ...at]) => new Vector3(...at).applyMatrix4(frames[part]));
    path.slice(1).forEach((to, i) => add(mesh, rod(path[i], to.clone().sub(path[i]), radius), colour));
  });
}

/** Whether someone whose hips are there stands in a line of sight, short of its end. @param {Vector3} hips @param {Line3} line */
function hides(hips, line) {
  const head = hips.clone().setY(hips.y + 0.6);
  const nearer = line.closestPointToPointParameter(hips, false) < 1;
  return nearer && [hips, head].some((point) => line.closestPointToPoint(point, true, new Vector3()).distanceTo(point) < IN_THE_WAY);
}

export class People extends Group {
  /** @type {import('./crowd_film.js').Take | undefined} */
  followed = undefined;
  /** By puppet, the take of each instance that is drawn. @type {number[][]} */
  #drawn = [];
  #ring = new Mesh(new RingGeometry(0.36, 0.44, 40).rotateX(-Math.PI / 2), new MeshBasicMaterial({color: FOLLOWED}));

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
    this.muscles = muscleMesh(film);
    this.sights = new InstancedMesh(new CylinderGeometry(1, 1, 1, 4), new MeshBasicMaterial(), takes.length);
    this.meshes = [...this.parts.flat(), this.muscles, this.sights];
    for (const mesh of this.meshes) this.add(Object.assign(mesh, {frustumCulled: false}));
    this.faces = readFaces(film.about);
    this.add(this.#ring, ...this.faces);
  }

  /** The index of the take that a ray meets first, or -1. @param {import('three').Raycaster} caster */
  takeAt(caster) {
    const meshes = this.parts.flat();
    for (const mesh of meshes) mesh.boundingSphere = null;
    const face = this.faces.find(({visible, joints}) => visible && caster.ray.distanceToPoint(joints[0].position) < HEAD_RADIUS);
    if (face) return this.film.about.takes.findIndex(({name}) => name === face.name);
    const [hit] = caster.intersectObjects(meshes);
    const puppet = this.parts.findIndex((parts) => parts.some((mesh) => mesh === hit?.object));
    return this.#drawn[puppet]?.[hit.instanceId ?? 0] ?? -1;
  }

  /** From the camera to the one who is followed, who also gets a ring round their feet. @param {Vector3} camera */
  #markFollowed(camera) {
    const {film, followed} = this;
    this.#ring.visible = false;
    if (!followed || !film.find(followed)) return undefined;
    const centre = film.place(0, new Vector3());
    const lowest = Math.min(...this.parts[followed.puppet].map((_, part) => film.place(part, SIZE).y));
    this.#ring.visible = !this.anatomical;
    this.#ring.position.copy(centre).setY(Math.max(film.about.floor + 0.005, lowest - 0.08));
    return new Line3(camera, centre);
  }

  /** @param {import('./crowd_film.js').Take} take @param {boolean} pale */
  #addSight(take, pale) {
    const sight = this.film.sight();
    const near = sight.length() < NEAR;
    const bold = take === this.followed ? 2.5 : 1;
    if (!sight.length() || (pale && !this.anatomical)) return;
    if (!near) sight.setLength(bold * (this.anatomical ? 0.3 : 0.7));
    const eyes = this.film.place(this.parts[take.puppet].length, new Vector3());
    add(this.sights, rod(eyes, sight, bold * (this.anatomical ? 0.001 : 0.008)), near ? MET : AHEAD);
  }

  /** While someone is followed, the rest of a crowd is pale, and those who would hide them are left out. @param {Set<string>} hidden @param {Vector3} camera */
  update(hidden, camera) {
    const {film} = this;
    const line = this.#markFollowed(camera);
    for (const mesh of this.meshes) mesh.count = 0;
    this.#drawn = this.parts.map(() => []);
    for (const face of this.faces) face.visible = !hidden.has('skin');
    film.about.takes.forEach((take, index) => {
      if (!film.find(take)) return;
      const {muscles, isThing} = film.about.puppets[take.puppet];
      const parts = this.parts[take.puppet];
      const pale = Boolean(line) && take !== this.followed;
      if (line && pale && !this.anatomical && hides(film.place(0, new Vector3()), line)) return;
      const size = new Vector3().setScalar(take.scale);
      const frames = parts.map((_, part) => new Matrix4().compose(film.place(part, SIZE), film.turn(part, TURN), size));
      const own = take === this.followed ? FOLLOWED : isThing ? THING : muscles.length ? BONE : CLOTHES[index % CLOTHES.length];
      const face = isThing ? undefined : this.faces.find(({name, visible}) => visible && name === take.name);
      face?.update(film.time, 'plain');
      const bust = face?.head.about.coversAll;
      frames.forEach((frame, part) => face?.covers(part + 1) && frame.scale(SIZE.setScalar(1e-6)));
      if (isThing || !(bust || hidden.has('bones'))) {
        frames.forEach((frame, part) => add(parts[part], frame, pale && !this.anatomical ? PALE : own));
        this.#drawn[take.puppet].push(index);
      }
      if (!bust && !hidden.has('muscles')) addMuscles(this.muscles, film, muscles, frames, MUSCLE_RADIUS);
      if (!face && !hidden.has('gaze')) this.#addSight(take, pale);
    });
    for (const mesh of this.meshes) {
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }
}
