// The camera and the lights.
import {Box3, Color, DirectionalLight, HemisphereLight, MathUtils, NeutralToneMapping, PerspectiveCamera, Raycaster, Scene,
  Spherical, Vector2, Vector3, WebGLRenderer} from 'three';
import {OrbitControls} from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW = 26;
const PAN = 0.02; // of the camera's distance, for a key

/** Undefined without WebGL. @param {HTMLCanvasElement} canvas */
function rendererFor(canvas) {
  const context = canvas.getContext('webgl2', {antialias: true, preserveDrawingBuffer: true});
  return context ? Object.assign(new WebGLRenderer({canvas, context}), {toneMapping: NeutralToneMapping}) : undefined;
}

/** Those of a box. @param {Vector3} min @param {Vector3} max */
export function corners(min, max) {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((i) => new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z));
}

export class Studio {
  /** The layers that are switched off. @type {Set<string>} */
  hidden = new Set();
  /** The points that a framed picture takes in. @type {Vector3[]} */
  outline = [];
  camera = new PerspectiveCamera(FIELD_OF_VIEW);
  scene = new Scene().add(this.camera);
  /** Whether the user has moved the camera. */
  #moved = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.renderer = rendererFor(canvas);
    this.scene.background = new Color(0xf4f5f7);
    this.scene.add(new HemisphereLight(0xffffff, 0x6b6058, 1.35));
    // A key, a fill and a rim light ride with the camera, so that every side is lit well.
    for (const [x, y, z, intensity] of [[-1, 1.2, 0.9, 2.2], [1.2, 0, 0.5, 0.45], [0.6, 0.6, -1, 1]]) {
      const light = new DirectionalLight(0xffffff, intensity);
      light.position.set(x, y, z);
      this.camera.add(light, light.target);
    }
    this.controls = new OrbitControls(this.camera, canvas);
    canvas.addEventListener('pointermove', ({buttons}) => (this.#moved ||= buttons > 0));
    canvas.addEventListener('wheel', () => (this.#moved = true), {passive: true});
  }

  /** @param {number} width @param {number} height @param {number} pixelRatio */
  resize(width, height, pixelRatio) {
    const size = this.renderer?.getSize(new Vector2());
    if (size?.x !== width || size.y !== height) this.renderer?.setDrawingBufferSize(width, height, pixelRatio);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  /** Takes the canvas's size. All stays in view, unless the user has chosen another. */
  fit() {
    this.resize(this.canvas.clientWidth || 1, this.canvas.clientHeight || 1, devicePixelRatio);
    if (!this.#moved) this.reset();
  }

  reset() {
    this.#moved = false;
    this.frame({});
    this.controls.dispatchEvent({type: 'change'});
  }

  /** In radians, and by a factor of the distance. @param {number} right @param {number} up @param {number} farther */
  orbit(right, up, farther) {
    const {position} = this.camera;
    const {radius, phi, theta} = new Spherical().setFromVector3(position.sub(this.controls.target));
    position.setFromSpherical(new Spherical(radius * farther, phi - up, theta + right).makeSafe()).add(this.controls.target);
    this.#moved = true;
    this.controls.update();
  }

  /** @param {number} right @param {number} up */
  pan(right, up) {
    const shift = new Vector3(right, up, 0).applyQuaternion(this.camera.quaternion).multiplyScalar(PAN * this.controls.getDistance());
    this.camera.position.add(shift);
    this.controls.target.add(shift);
    this.orbit(0, 0, 1);
  }

  /** Through a point of the picture, from -1 to 1. @param {number} x @param {number} y */
  rayAt(x, y) {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.camera);
    return caster;
  }

  /** Puts an element over a point of the scene, and says whether that is in the picture. @param {HTMLElement} tag @param {Vector3} point */
  pin(tag, point) {
    const {x, y, z} = point.clone().project(this.camera);
    Object.assign(tag.style, {left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%`});
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;
  }

  /** @param {import('./view.js').Angle} angle */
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

  render() {
    this.renderer?.render(this.scene, this.camera);
  }
}
