// The camera, the lights and what they see.
import {Box3, Color, DirectionalLight, HemisphereLight, MathUtils, NeutralToneMapping, PerspectiveCamera, Raycaster,
  Scene, Vector2, Vector3, WebGLRenderer} from 'three';
import {OrbitControls} from 'three/addons/controls/OrbitControls.js';
import {Bones} from './bones.js';
import {Marks} from './marks.js';
import {Muscles} from './muscles.js';
import {Skin} from './skin.js';

const FIELD_OF_VIEW = 26;
const FRAMING_MOMENTS = 23;
const BONE_SAMPLES = 2000; // a moment
const NEAR_THINGS = 0.75; // metres from the body; farther ones would make it too small

export class Stage {
  /** The layers that are switched off. @type {Set<string>} */
  hidden = new Set();
  camera = new PerspectiveCamera(FIELD_OF_VIEW);

  /** @param {HTMLCanvasElement} canvas @param {import('./recording.js').Recording} recording */
  constructor(canvas, recording) {
    this.recording = recording;
    this.renderer = new WebGLRenderer({canvas, antialias: true, preserveDrawingBuffer: true});
    this.renderer.toneMapping = NeutralToneMapping;
    this.bones = new Bones(recording);
    this.muscles = new Muscles(recording);
    this.marks = new Marks(recording);
    this.scene = new Scene().add(this.bones, this.muscles, this.marks, this.camera);
    this.skin = recording.about.skin && new Skin(recording, recording.about.skin);
    if (this.skin) this.scene.add(this.skin);
    this.scene.background = new Color(0xf4f5f7);
    this.scene.add(new HemisphereLight(0xffffff, 0x6b6058, 1.35));
    // A key, a fill and a rim light ride with the camera, so that every side is lit well.
    for (const [x, y, z, intensity] of [[-1, 1.2, 0.9, 2.2], [1.2, 0, 0.5, 0.45], [0.6, 0.6, -1, 1]]) {
      const light = new DirectionalLight(0xffffff, intensity);
      light.position.set(x, y, z);
      this.camera.add(light, light.target);
    }
    this.controls = new OrbitControls(this.camera, canvas);
    this.outline = this.#outline();
  }

  /** Points that outline the body wherever it goes, and the things near it. */
  #outline() {
    const {recording} = this;
    /** @type {Vector3[]} */
    const points = [];
    const samples = Math.max(20, Math.min(150, BONE_SAMPLES / recording.about.bones.length));
    /** @type {Box3[]} */
    const props = [];
    for (let i = 0; i <= FRAMING_MOMENTS; i++) {
      recording.seek(MathUtils.lerp(recording.start, recording.end, i / FRAMING_MOMENTS));
      recording.about.bones.forEach((_, bone) => {
        const {position} = /** @type {import('three').Mesh} */ (this.bones.children[bone]).geometry.attributes;
        for (let v = 0; v < position.count; v += Math.ceil(position.count / samples)) {
          points.push(recording.place(new Vector3().fromBufferAttribute(position, v), bone));
        }
      });
      if (i % 4 === 0) recording.about.muscles.forEach((_, m) => points.push(...recording.path(m)));
      if (this.skin && (i % 4 === 0 || i === FRAMING_MOMENTS)) {
        this.skin.update(this.hidden);
        const {position} = this.skin.surface.geometry.attributes;
        for (let v = 0; v < position.count; v += Math.ceil(position.count / BONE_SAMPLES)) {
          points.push(new Vector3().fromBufferAttribute(position, v));
        }
      }
      this.marks.update(this.hidden);
      for (const prop of [...this.marks.things, ...this.marks.goals, ...this.marks.loads]) {
        if (prop.visible) props.push(new Box3().setFromObject(prop));
      }
    }
    const body = new Box3().setFromPoints(points);
    for (const {min, max} of props) {
      if (body.distanceToPoint(min.clone().lerp(max, 0.5)) < NEAR_THINGS) points.push(min, max);
    }
    recording.seek(recording.start);
    return points;
  }

  /** @param {number} width @param {number} height @param {number} pixelRatio */
  resize(width, height, pixelRatio) {
    const size = this.renderer.getSize(new Vector2());
    if (size.x !== width || size.y !== height) this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  /** Angles are in degrees. @param {{azimuth?: number, elevation?: number, zoom?: number}} view */
  frame({azimuth = 58, elevation = 8, zoom = 1}) {
    const back = new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(90 - azimuth));
    const right = new Vector3(back.z, 0, -back.x).normalize();
    const up = new Vector3().crossVectors(back, right);
    const seen = this.outline.map((point) => new Vector3(point.dot(right), point.dot(up), point.dot(back)));
    const centre = new Box3().setFromPoints(seen).getCenter(new Vector3());
    const slope = 0.9 * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const distance = seen.reduce((most, {x, y, z}) => Math.max(most, z - centre.z +
      Math.max(Math.abs(x - centre.x) / this.camera.aspect, Math.abs(y - centre.y)) / slope), 0.05) / zoom;
    this.controls.target.copy(right).multiplyScalar(centre.x).addScaledVector(up, centre.y).addScaledVector(back, centre.z);
    this.camera.position.copy(this.controls.target).addScaledVector(back, distance);
    this.camera.near = distance / 50;
    this.camera.far = distance * 100;
    this.camera.updateProjectionMatrix();
    this.controls.update();
  }

  draw() {
    const {skin} = this;
    if (skin) skin.picked = this.muscles.picked;
    for (const part of [this.bones, this.marks, skin]) part?.update(this.hidden);
    // Under a skin, the spindles show only where it has no muscles of its own to see through to.
    this.muscles.visible = !skin?.visible || (skin.look === 'see-through' && !skin.flesh);
    if (this.muscles.visible) this.muscles.update(this.hidden);
    this.renderer.render(this.scene, this.camera);
  }

  /** The muscle that is seen at a point of the picture, from -1 to 1, or -1. @param {number} x @param {number} y */
  muscleAt(x, y) {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2(x, y), this.camera);
    const skin = this.skin?.visible && this.skin.flesh ? this.skin : undefined;
    if (skin) skin.shapeMuscles(this.hidden); // a click goes through the skin
    else this.muscles.update(this.hidden);
    const muscles = skin?.muscles ?? this.muscles;
    const [hit] = ray.intersectObjects(this.bones.visible ? [muscles, this.bones] : [muscles]);
    if (hit?.object !== muscles) return -1;
    return skin ? skin.muscleOfVertex[hit.face?.a ?? 0] : this.muscles.muscleOf(hit.faceIndex ?? 0);
  }
}
