// A film's soft bodies, each a skin over springs and muscles, and the things among them.
import {Bone, BufferAttribute, BufferGeometry, Color, DoubleSide, Group, LineBasicMaterial, LineSegments, Matrix4, Mesh, MeshStandardMaterial,
  Quaternion, Skeleton, SkinnedMesh, Vector3} from 'three';
import {storedGeometry} from './bones.js';
import {addMuscles, muscleMesh} from './crowd_people.js';
import {bytes} from './dom.js';

const ROCK = new MeshStandardMaterial({color: 0x8d8779, roughness: 0.95});
const FOOD = new MeshStandardMaterial({color: 0xe8421c});
const LARGEST_FOOD = 0.04; // metres of radius
const [PLACE, TURN, ONE] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];

/** @typedef {import('./crowd_film.js').Puppet} Puppet */

/** @param {number} mesh @param {number} unit */
function skinGeometry(mesh, unit) {
  return storedGeometry(mesh, unit)
    .setAttribute('color', new BufferAttribute(new Uint8Array(bytes(`colours-${mesh}`)), 4, true))
    .setAttribute('skinIndex', new BufferAttribute(new Uint16Array(bytes(`joints-${mesh}`)), 4))
    .setAttribute('skinWeight', new BufferAttribute(new Float32Array(bytes(`weights-${mesh}`)), 4));
}

/** What makes the mesh of each of a puppet's takes. @param {Puppet} puppet @returns {() => Mesh} */
function meshMaker({skin, firstMesh, parts}) {
  if (!skin) {
    const geometry = storedGeometry(firstMesh, parts[0].unit);
    return () => new Mesh(geometry, parts[0].unit * 32767 < LARGEST_FOOD ? FOOD : ROCK);
  }
  const geometry = skinGeometry(firstMesh, skin.unit);
  const material = new MeshStandardMaterial({vertexColors: true, roughness: 0.4, side: DoubleSide});
  return () => {
    const mesh = Object.assign(new SkinnedMesh(geometry, material), {frustumCulled: false});
    const inverses = skin.rests.map(([x, y, z]) => new Matrix4().makeTranslation(-x, -y, -z));
    mesh.bind(new Skeleton(inverses.map(() => new Bone()), inverses), new Matrix4());
    return mesh;
  };
}

export class Swimmers extends Group {
  #springs = new LineSegments(new BufferGeometry(), new LineBasicMaterial({color: new Color(0x44505c)}));

  /** @param {import('./crowd_film.js').Film} film */
  constructor(film) {
    super();
    this.film = film;
    const {puppets, takes} = film.about;
    const makers = puppets.map(meshMaker);
    this.meshes = takes.map(({puppet}) => makers[puppet]());
    this.muscles = muscleMesh(film);
    const ends = takes.reduce((sum, {puppet}) => sum + 2 * (puppets[puppet].skin?.springs.length ?? 0), 0);
    this.#springs.geometry.setAttribute('position', new BufferAttribute(new Float32Array(3 * ends), 3));
    for (const mesh of [this.muscles, this.#springs]) this.add(Object.assign(mesh, {frustumCulled: false}));
    for (const mesh of this.meshes) this.add(mesh);
  }

  /** The springs and the muscles are drawn only where no skin hides them. @param {Set<string>} hidden */
  update(hidden) {
    const {film} = this;
    const {position} = this.#springs.geometry.attributes;
    let ends = 0;
    this.muscles.count = 0;
    film.about.takes.forEach((take, index) => {
      const mesh = this.meshes[index];
      const {skin, muscles} = film.about.puppets[take.puppet];
      mesh.visible = film.find(take);
      if (!mesh.visible) return;
      if (!skin || !(mesh instanceof SkinnedMesh)) {
        film.place(0, mesh.position);
        film.turn(0, mesh.quaternion);
        return;
      }
      const frames = mesh.skeleton.bones.map(({matrixWorld}, part) => matrixWorld.compose(film.place(part, PLACE), film.turn(part, TURN), ONE));
      mesh.visible = !hidden.has('skin');
      if (mesh.visible) return;
      if (!hidden.has('muscles')) addMuscles(this.muscles, film, muscles, frames, 0.012 * skin.length);
      for (const [part, ...at] of hidden.has('bones') ? [] : skin.springs.flat()) {
        PLACE.fromArray(at).applyMatrix4(frames[part]).toArray(position.array, 3 * ends++);
      }
    });
    this.#springs.geometry.setDrawRange(0, ends);
    position.needsUpdate = this.muscles.instanceMatrix.needsUpdate = true;
    if (this.muscles.instanceColor) this.muscles.instanceColor.needsUpdate = true;
  }
}
