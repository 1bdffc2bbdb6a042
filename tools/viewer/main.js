// Wires the page's controls to the stage. Names from the user's files are only ever set as text.
import {ACTIVATION_COLOURS, SPENT, pathLength} from './muscles.js';
import {Plots} from './plots.js';
import {element, Recording} from './recording.js';
import {STRAIN_COLOURS, STRAIN_LABELS} from './skin.js';
import {Stage} from './stage.js';
import {Transport} from './transport.js';

const LAYER_LABELS = new Map([['marks', 'targets, loads and pushes'], ['ground', 'ground and its forces (1 m is 1 kN)']]);
const recording = new Recording();
const {about} = recording;
const canvas = /** @type {HTMLCanvasElement} */ (element('view'));
const stage = new Stage(canvas, recording);
const moves = recording.end > recording.start;
/** Not for a still picture. @type {Transport | undefined} */
let transport;
const plots = moves ? new Plots(recording, element('plots'), (time) => transport?.seek(time)) : undefined;

function redraw() {
  if (transport) transport.stale = true;
}

function showsStrain() {
  return Boolean(stage.skin?.visible && stage.skin.look === 'strain');
}

function draw() {
  stage.draw();
  plots?.draw();
  element('strain-legend').hidden = !showsStrain();
  element('legend').hidden = !moves || !(stage.muscles.visible || stage.skin?.muscles.visible);
  const muscle = stage.muscles.picked;
  element('picked').hidden = muscle < 0;
  if (muscle < 0) return;
  const {name, peak} = about.muscles[muscle];
  const effort = moves ? `force ${recording.force(muscle).toFixed(1)} N, activation ${recording.activation(muscle).toFixed(2)}` :
    `peak force ${peak.toFixed(0)} N`;
  element('picked-name').textContent = name;
  const capacity = about.conditions ? `, capacity ${recording.capacity(muscle).toFixed(2)}` : '';
  element('picked-figures').textContent = `${effort}${capacity}, length ${(1000 * pathLength(recording.path(muscle))).toFixed(1)} mm`;
}

function addLayerSwitches() {
  const depths = ['superficial', 'intermediate', 'deep'].filter((depth) => about.muscles.some(({layer}) => layer === depth));
  const extras = [...(about.skin ? ['skin'] : []), ...(about.planned ? ['gaze'] : []), ...(moves ? ['marks'] : []),
    ...(about.floor ? ['ground'] : [])];
  for (const layer of ['bones', 'muscles', ...depths, ...extras]) {
    transport?.addSwitch(layer, LAYER_LABELS.get(layer) ?? layer);
  }
}

/** @param {import('./skin.js').Skin} skin */
function addLooks(skin) {
  const choice = /** @type {HTMLSelectElement} */ (element('look'));
  choice.append(...skin.looks.map((look) => new Option(look)));
  choice.onchange = () => {
    skin.look = choice.value;
    redraw();
  };
  element('looks').hidden = false;
  const ramp = document.createElement('span');
  ramp.style.background = `linear-gradient(to right, ${STRAIN_COLOURS})`;
  element('strain-legend').append(`${STRAIN_LABELS[0]} `, ramp, ` ${STRAIN_LABELS[1]}`);
}

function listen() {
  let pressed = {x: 0, y: 0};
  canvas.addEventListener('pointerdown', ({x, y}) => (pressed = {x, y}));
  canvas.addEventListener('click', (event) => {
    if (Math.hypot(event.x - pressed.x, event.y - pressed.y) > 4) return; // that was an orbit
    stage.muscles.picked = stage.muscleAt(2 * event.offsetX / canvas.clientWidth - 1, 1 - 2 * event.offsetY / canvas.clientHeight);
    plots?.pick(stage.muscles.picked);
    redraw();
  });
}

/** A copy of the picture with the strain's legend in its corner. */
function withLegend() {
  const copy = Object.assign(document.createElement('canvas'), {width: canvas.width, height: canvas.height});
  const pen = /** @type {CanvasRenderingContext2D} */ (copy.getContext('2d'));
  const size = Math.max(10, canvas.height / 45);
  const base = canvas.height - size;
  pen.drawImage(canvas, 0, 0);
  pen.font = `${size}px sans-serif`;
  const left = 1.5 * size + pen.measureText(STRAIN_LABELS[0]).width;
  pen.fillStyle = '#23272e';
  pen.fillText(STRAIN_LABELS[0], size, base);
  pen.fillText(STRAIN_LABELS[1], left + 8.5 * size, base);
  const ramp = pen.createLinearGradient(left, 0, left + 8 * size, 0);
  STRAIN_COLOURS.forEach((colour, i) => ramp.addColorStop(i / (STRAIN_COLOURS.length - 1), colour));
  pen.fillStyle = ramp;
  pen.fillRect(left, base - 0.75 * size, 8 * size, 0.75 * size);
  return copy;
}

/**
 * What `sinew render` calls for each picture.
 * @param {number} time
 * @param {{width: number, height: number, azimuth?: number, elevation?: number, zoom: number, hide: string[],
 *         skin?: string}} view
 */
function picture(time, view) {
  stage.hidden = new Set(view.hide);
  if (stage.skin) stage.skin.look = view.skin ?? 'plain';
  stage.resize(view.width, view.height, 1);
  stage.frame(view);
  recording.seek(time);
  stage.draw();
  return (showsStrain() ? withLegend() : canvas).toDataURL('image/png');
}

Object.assign(window, {sinew: {picture, start: recording.start, end: recording.end, looks: stage.skin?.looks ?? []}});
if (location.hash !== '#still') {
  document.title = `${about.title} · Sinew`;
  element('title').textContent = about.title;
  element('about').textContent = `${about.body}: ${about.bones.length - 1} bones, ${about.muscles.length} muscles. ` +
    `Drag to orbit, scroll to zoom, click a muscle.${about.eyes.length && about.planned ? ' The eyes are kinematic.' : ''}`;
  element('ramp').style.background = `linear-gradient(to right, ${ACTIVATION_COLOURS.map((colour, i) =>
    `${colour} ${100 * (i / (ACTIVATION_COLOURS.length - 1)) ** (1 / 0.7)}%`)})`;
  element('spent').hidden = !about.conditions;
  element('spent-ramp').style.background = `linear-gradient(to right, ${ACTIVATION_COLOURS[1]}, 25%, ${SPENT})`;
  transport = new Transport(stage, recording, (time) => recording.seek(time), draw);
  addLayerSwitches();
  if (stage.skin) addLooks(stage.skin);
  listen();
  stage.frame({});
}
