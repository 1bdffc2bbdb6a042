// What the body attends to and what acts on it: gaze rays, things, targets, loads and pushes.
import {BoxGeometry, CapsuleGeometry, ConeGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial, MeshStandardMaterial,
  SphereGeometry, Vector3} from 'three';
import {storedGeometry} from './bones.js';

const THING_COLOURS = [0x2f7de1, 0x8e5bd0, 0x1f9e89, 0xe0a100, 0xd6567f];
const FORWARD = new Vector3(1, 0, 0);
const TOUCHED_GLOW = 0xff7a1a;
const POINT_RADIUS = 0.017; // of a thing that is not solid
const MOST_ARROWS = 16;
const LINGER = {goal: 0, load: 0, push: 0.25, touch: 0.25}; // seconds; a short one would otherwise flash by

/** A rod of unit length along +x. @param {number} radius @param {import('three').Material} material */
function rod(radius, material) {
  return new Mesh(new CylinderGeometry(radius, radius, 1, 8).translate(0, 0.5, 0).rotateZ(-Math.PI / 2), material);
}

/** @param {number} radius @param {number} color */
function ball(radius, color) {
  return new Mesh(new SphereGeometry(radius, 24, 16), new MeshStandardMaterial({color, roughness: 0.35}));
}

/** @param {import('./recording.js').Thing} thing @param {number} index */
function solid({radius, box, axis}, index) {
  const geometry = box ? new BoxGeometry(...box) :
    axis ? new CapsuleGeometry(radius, axis, 8, 24) : new SphereGeometry(radius || POINT_RADIUS, 24, 16);
  return new Mesh(geometry, new MeshStandardMaterial({color: THING_COLOURS[index % THING_COLOURS.length], roughness: 0.35}));
}

/** A bubble that stays in sight with the hand inside it. @param {import('./recording.js').Effector} effector */
function bubble({radius}) {
  return new Mesh(new SphereGeometry(Math.max(radius, 0.014) + 0.008, 24, 16),
    new MeshStandardMaterial({color: 0x2f7de1, roughness: 0.35, transparent: true, opacity: 0.55}));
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
    const {bones, eyes, things, effectors} = recording.about;
    const light = new MeshBasicMaterial({color: 0x2f7de1, transparent: true, opacity: 0.45});
    this.recording = recording;
    this.head = effectors.find(({gazes}) => gazes);
    this.rays = Array.from({length: eyes.length || (this.head ? 1 : 0)}, () => rod(0.0009, light));
    this.things = things.map(solid);
    this.target = ball(0.01, 0x23272e);
    this.goals = effectors.map(bubble);
    const iron = new MeshStandardMaterial({color: 0x454b55, roughness: 0.45});
    this.loads = effectors.map(({dumbbell}, e) =>
      dumbbell ? new Mesh(storedGeometry(bones.length + e, dumbbell.unit), iron) : new Group());
    this.arrows = Array.from({length: MOST_ARROWS}, arrow);
    this.add(...this.rays, ...this.things, this.target, ...this.goals, ...this.arrows, ...this.loads);
    recording.seek(recording.start);
    this.headAtRest = recording.poses[this.head?.bone ?? 0].quaternion.clone().invert();
  }

  /** @param {{point: number[], bone: number}} site */
  #point({point, bone}) {
    return this.recording.place(new Vector3().fromArray(point), bone);
  }

  /** The way that the head points. */
  facing() {
    return FORWARD.clone().applyQuaternion(this.headAtRest).applyQuaternion(this.recording.poses[this.head?.bone ?? 0].quaternion);
  }

  /** @param {Set<string>} hidden */
  update(hidden) {
    const {about, poses, time, frame, rows: {gaze}, firstEye, firstThing} = this.recording;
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
      thing.quaternion.copy(poses[firstThing + i].quaternion);
      thing.material.emissive.set(0);
    });
    for (const mark of [...this.goals, ...this.arrows, ...this.loads]) mark.visible = false;
    for (const mark of about.marks) {
      if (shown && time >= mark.from && time <= mark.to + LINGER[mark.kind] + 1e-5) this.#show(mark);
    }
  }

  /** @param {import('./recording.js').Mark} mark */
  #show(mark) {
    const {kind, effector, vector, scale, thing} = mark;
    const {about, poses} = this.recording;
    if (kind === 'touch') {
      this.things[thing].material.emissive.set(TOUCHED_GLOW);
      return;
    }
    const shape = kind === 'push' ? this.arrows.find(({visible}) => !visible) : {goal: this.goals, load: this.loads}[kind][effector];
    if (!shape) return;
    shape.visible = true;
    shape.position.fromArray(vector);
    if (kind === 'push') {
      shape.quaternion.setFromUnitVectors(FORWARD, shape.position.normalize());
      shape.position.copy(this.#point(mark));
    } else if (kind === 'load') {
      shape.quaternion.copy(poses[about.effectors[effector].bone].quaternion);
      shape.scale.setScalar(scale);
      shape.position.copy(this.#point(about.effectors[effector]));
    }
  }
}
