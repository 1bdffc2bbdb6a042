// The page of a crowd, or of a scenario with several agents. Names from the user's files are only ever set as text.
import {Box3, GridHelper, Vector3} from 'three';
import {Film} from './crowd_film.js';
import {People} from './crowd_people.js';
import {walls} from './crowd_walls.js';
import {element} from './recording.js';
import {Studio} from './studio.js';
import {Transport} from './transport.js';

const film = new Film();
const {about} = film;
const canvas = /** @type {HTMLCanvasElement} */ (element('view'));
const people = new People(film);
const studio = new Studio(canvas);
const bounds = new Box3().setFromArray(film.anchors);
const margin = people.anatomical ? [0.2, 0.15, 0.28] : [0.4, 0.95, 0.9]; // around, below and above the first part
/** @type {import('./crowd_film.js').Take | undefined} */
let followed;

/** @param {Box3} box */
function outlineOf({min, max}) {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => new Vector3(corner & 1 ? max.x + margin[0] : min.x - margin[0],
    corner & 2 ? max.y + margin[2] : min.y - margin[1], corner & 4 ? max.z + margin[0] : min.z - margin[0]));
}

/** @param {{azimuth?: number, elevation?: number, zoom?: number}} view */
function frame(view) {
  const centre = followed && film.find(followed) && film.place(0, new Vector3());
  studio.outline = outlineOf(centre ? new Box3(centre, centre.clone()).expandByVector(new Vector3(1, 0, 1)) : bounds);
  studio.frame({azimuth: people.anatomical ? 100 : 75, elevation: people.anatomical ? 22 : 32, ...view});
}

function draw() {
  if (followed && film.find(followed)) {
    const shift = film.place(0, new Vector3()).sub(studio.controls.target);
    shift.y *= Number(Math.abs(shift.y) > 0.3) / 20; // it follows up stairs, but not each step's bob
    studio.controls.target.add(shift);
    studio.camera.position.add(shift);
  }
  people.update(studio.hidden);
  studio.render();
}

/**
 * What `sinew render` calls for each picture.
 * @param {number} time
 * @param {{width: number, height: number, azimuth?: number, elevation?: number, zoom: number, hide: string[]}} view
 */
function picture(time, view) {
  studio.hidden = new Set(view.hide);
  studio.resize(view.width, view.height, 1);
  frame(view);
  film.time = time;
  draw();
  return canvas.toDataURL('image/png');
}

/** @param {Transport} transport */
function addFollowing(transport) {
  const choice = document.createElement('select');
  choice.append(new Option('nobody'), ...about.takes.map(({name}) => new Option(name)));
  choice.onchange = () => {
    followed = about.takes[choice.selectedIndex - 1];
    transport.seek(followed && !film.find(followed) ? film.start + followed.first * about.period : film.time);
    frame({});
  };
  element('plots').appendChild(document.createElement('p')).appendChild(document.createElement('label')).append('Follow ', choice);
}

studio.scene.add(people, walls(film.walls, about.floor));
if (!people.anatomical || about.slope !== undefined) {
  const span = 2 * Math.ceil(bounds.getSize(new Vector3()).length() / 2 + 2);
  const grid = new GridHelper(span, Math.min(span, 200), 0xd5d9df, 0xd5d9df);
  studio.scene.add(grid);
  grid.rotation.z = about.slope ?? 0;
  bounds.getCenter(grid.position).round().setY(about.floor + grid.position.x * Math.tan(grid.rotation.z));
}
Object.assign(window, {sinew: {picture, start: film.start, end: film.end, looks: []}});
if (location.hash !== '#still') {
  document.title = `${about.title} · Sinew`;
  element('title').textContent = about.title;
  element('about').textContent = `${about.about} Red lines of sight are on someone or something near. Drag to orbit, scroll to zoom.`;
  element('legend').hidden = !people.hasMuscles;
  const transport = new Transport(studio, film, (time) => (film.time = time), draw);
  for (const layer of [...(people.hasMuscles ? ['bones', 'muscles'] : []), 'gaze']) transport.addSwitch(layer, layer);
  addFollowing(transport);
  frame({});
}
