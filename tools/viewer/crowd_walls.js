// A crowd's walls, drawn clear enough to see the people behind them.
import {BufferGeometry, DoubleSide, Float32BufferAttribute, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial} from 'three';

const HEIGHT = 2.2; // metres
const COLOUR = 0x66707e;

/** @param {number[]} places */
function geometryOf(places) {
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(places, 3));
}

/** @param {Float32Array} ends the x and z of each wall's two @param {number} floor */
export function walls(ends, floor) {
  const faces = [];
  const feet = [];
  for (let i = 0; i < ends.length; i += 4) {
    const [a, b, c, d] = [[0, 0], [2, 0], [2, HEIGHT], [0, HEIGHT]].map(([end, up]) => [ends[i + end], floor + up, ends[i + end + 1]]);
    faces.push(...a, ...b, ...c, ...a, ...c, ...d);
    feet.push(...a, ...b);
  }
  const glass = new MeshBasicMaterial({color: COLOUR, transparent: true, opacity: 0.16, side: DoubleSide, depthWrite: false});
  return new Group().add(new Mesh(geometryOf(faces), glass), new LineSegments(geometryOf(feet), new LineBasicMaterial({color: COLOUR})));
}
