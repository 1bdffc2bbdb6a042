// What the body attends to and what acts on it: gaze rays, things, targets and pushes.
import {ConeGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial, MeshStandardMaterial, SphereGeometry,
  Vector3} from 'three';

const THING_COLOURS = [0x2f7de1, 0x8e5bd0, 0x1f9e89, 0xe0a100, 0xd6567f];
const FORWARD = new Vector3(1, 0, 0);
const PUSH_LINGER = 0.25; // seconds; a short push would otherwise flash by

/** A rod of unit length along +x. @param {number} radius @param {import('three').Material} material */
function rod(radius, material) {
  return new Mesh(new CylinderGeometry(radius, radius, 1, 8).translate(0, 0.5, 0).rotateZ(-Math.PI / 2), material);
}

/** @param {number} radius @param {number} color */
function ball(radius, color) {
  return new Mesh(new SphereGeometry(radius, 24, 16), new MeshStandardMaterial({color, roughness: 0.35}));
}

/** An arrow that ends at the origin. */
function arrow() {
  const material = new MeshStandardMaterial({color: 0x1f9e89});
  const shaft = rod(0.004, material).translateX(-0.2);
  shaft.scale.x = 0.08;
  return new Group().add(shaft,
    new Mesh(new ConeGeometry(0.012, 0.035, 16).rotateZ(-Math.PI / 2).translate(-0.11, 0, 0), material));
}

export class Marks extends Group {
  /** @param {import('./recording.js').Recording} recording */
  constructor(recording) {
    super();
    const {eyes, things, effectors} = recording.about;
    const light = new MeshBasicMaterial({color: 0x2f7de1, transparent: true, opacity: 0.45});
    this.recording = recording;
    this.head = effectors.find(({gazes}) => gazes);
    this.rays = Array.from({length: eyes.length || (this.head ? 1 : 0)}, () => rod(0.0009, light));
    this.things = things.map((_, i) => ball(0.017, THING_COLOURS[i % THING_COLOURS.length]));
    this.target = ball(0.01, 0x23272e);
    this.goals = effectors.map(() => ball(0.014, 0x2f7de1));
    this.arrows = effectors.map(arrow);
    this.add(...this.rays, ...this.things, this.target, ...this.goals, ...this.arrows);
    recording.seek(recording.start);
    this.headAtRest = recording.poses[this.head?.bone ?? 0].quaternion.clone().invert();
  }

  /** @param {import('./recording.js').Effector} effector */
  #point(effector) {
    return this.recording.place(new Vector3().fromArray(effector.point), effector.bone);
  }

  /** @param {Set<string>} hidden */
  update(hidden) {
    const {about, poses, time, frame, gaze, firstEye, firstThing} = this.recording;
    const shown = !hidden.has('marks');
    const looking = !Number.isNaN(gaze[4 * frame]);
    this.target.visible = shown && looking;
    if (looking) this.target.position.fromArray(gaze, 4 * frame);
    this.rays.forEach((ray, i) => {
      ray.visible = !hidden.has('gaze') && about.planned;
      if (about.eyes.length) {
        ray.position.copy(poses[firstEye + i].position);
        ray.quaternion.copy(poses[firstEye + i].quaternion);
      } else if (this.head) {
        ray.position.copy(this.#point(this.head));
        ray.quaternion.multiplyQuaternions(poses[this.head.bone].quaternion, this.headAtRest);
      }
      ray.scale.x = looking ? ray.position.distanceTo(this.target.position) : 0.3;
    });
    this.things.forEach((thing, i) => {
      thing.visible = shown && poses[firstThing + i].present;
      thing.position.copy(poses[firstThing + i].position);
    });
    for (const mark of [...this.goals, ...this.arrows]) mark.visible = false;
    for (const {pushes, effector, from, to, vector} of about.marks) {
      if (time < from || time > to + (pushes ? PUSH_LINGER : 0)) continue;
      const mark = (pushes ? this.arrows : this.goals)[effector];
      mark.visible = shown;
      mark.position.fromArray(vector);
      if (!pushes) continue;
      mark.quaternion.setFromUnitVectors(FORWARD, mark.position.normalize());
      mark.position.copy(this.#point(about.effectors[effector]));
    }
  }
}
