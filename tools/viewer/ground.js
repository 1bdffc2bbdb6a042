// The floor, and the forces that it gives each foot and the rest of the body.
import {ConeGeometry, CylinderGeometry, DataTexture, Group, LinearMipmapLinearFilter, Mesh, MeshBasicMaterial,
  MeshStandardMaterial, PlaneGeometry, RepeatWrapping, Vector3} from 'three';

const UP = new Vector3(0, 1, 0);
const COLOURS = [0x1f9e89, 0x2f7de1, 0xe0a100]; // right foot, left foot, the rest
const METRES_A_NEWTON = 0.001;
const LONGEST_ARROW = 2; // metres
const SQUARE = 0.5; // metres
const SQUARES = 80;

function chequers() {
  const side = 64;
  const pixels = Uint8Array.from({length: 4 * side * side},
    (_, i) => (i % 4 === 3 || ((i >> 2) % side < side / 2) === (i >> 2 < side * side / 2) ? 255 : 228));
  const texture = Object.assign(new DataTexture(pixels, side, side), {wrapS: RepeatWrapping, wrapT: RepeatWrapping,
    minFilter: LinearMipmapLinearFilter, generateMipmaps: true, anisotropy: 8, needsUpdate: true});
  texture.repeat.setScalar(SQUARES / 2);
  return texture;
}

export class Ground extends Group {
  /** @param {import('./recording.js').Recording} recording @param {import('./recording.js').Floor} floor */
  constructor(recording, {point, normal}) {
    super();
    this.recording = recording;
    const size = SQUARE * SQUARES;
    // It is seen through, so that it hides nothing that has sunk into it.
    this.floor = new Mesh(new PlaneGeometry(size, size).rotateX(-Math.PI / 2),
      new MeshBasicMaterial({color: 0xdfe2e7, map: chequers(), transparent: true, opacity: 0.7, depthWrite: false}));
    this.origin = new Vector3().fromArray(point);
    this.floor.position.copy(this.origin);
    this.floor.quaternion.setFromUnitVectors(UP, new Vector3().fromArray(normal));
    this.arrows = COLOURS.map((color) => {
      const material = new MeshStandardMaterial({color});
      return new Group().add(new Mesh(new CylinderGeometry(0.006, 0.006, 1, 10).translate(0, 0.5, 0), material),
        new Mesh(new ConeGeometry(0.018, 0.05, 16), material));
    });
    this.add(this.floor, ...this.arrows);
  }

  /** Keeps the floor under a place, by whole repeats of its pattern. @param {Vector3} place */
  lieUnder(place) {
    const shift = place.clone().sub(this.origin).applyQuaternion(this.floor.quaternion.clone().invert()).setY(0);
    shift.divideScalar(2 * SQUARE).round().multiplyScalar(2 * SQUARE);
    this.floor.position.copy(this.origin).add(shift.applyQuaternion(this.floor.quaternion));
  }

  /** @param {Set<string>} hidden */
  update(hidden) {
    this.floor.visible = !hidden.has('ground');
    this.arrows.forEach((arrow, part) => {
      const at = 6 * (COLOURS.length * this.recording.frame + part);
      const force = new Vector3().fromArray(this.recording.rows.reactions, at + 3);
      const length = Math.min(LONGEST_ARROW, force.length() * METRES_A_NEWTON);
      const [shaft, head] = arrow.children;
      arrow.visible = !hidden.has('ground') && length > 0.01;
      arrow.position.fromArray(this.recording.rows.reactions, at);
      arrow.quaternion.setFromUnitVectors(UP, force.normalize());
      shaft.scale.y = head.position.y = length;
    });
  }
}
