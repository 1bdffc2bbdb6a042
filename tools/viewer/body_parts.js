// A body's parts as the page lists them, each with its figures and its curves.
import {MathUtils, Vector3} from 'three';
import {spoken} from './dom.js';
import {pathLength} from './muscles.js';

const HELPERS = 3;

/** @typedef {import('./recording.js').Recording} Recording @typedef {import('./view.js').Part} Part */

/** @param {Recording} recording @returns {Part[]} */
export function muscleParts(recording) {
  const {muscles, conditions} = recording.about;
  /** @type {Map<string, number>} */
  const strands = new Map();
  for (const {title = ''} of muscles) strands.set(title, (strands.get(title) ?? 0) + 1);
  return muscles.map(({name, title, also, peak}, m) => {
    const key = title && strands.get(title) === 1 ? title : spoken(name);
    const effort = () => `force ${recording.force(m).toFixed(1)} N of ${peak.toFixed(0)}, activation ${recording.activation(m).toFixed(2)}`;
    return {
      kind: 'muscle', title: title ?? spoken(name), name, also,
      curves: () => [{quantity: 'Activation', name: key, at: (f) => recording.activation(m, f)},
        {quantity: 'Force (N)', name: key, at: (f) => recording.force(m, f)},
        ...(conditions?.some((group) => group.muscles.includes(m)) ?
          [{quantity: 'Capacity', name: key, at: (/** @type {number} */ f) => recording.capacity(m, f)}] : [])],
      figures: () => [recording.moves ? effort() : `peak force ${peak.toFixed(0)} N`, ...(conditions ? [`capacity ${recording.capacity(m).toFixed(2)}`] : []),
        `length ${(1000 * pathLength(recording.path(m))).toFixed(1)} mm`].join(', '),
      place: () => {
        const path = recording.path(m);
        return path[(path.length - 1) >> 1]?.lerp(path[path.length >> 1], 0.5);
      },
    };
  });
}

/** @param {Recording} recording @returns {Part[]} */
export function jointParts(recording) {
  const {coordinates} = recording.about;
  return coordinates.map(({name, slides, bone}, d) => {
    const title = spoken(name);
    const value = (/** @type {number} */ f) => recording.rows.coordinates[f * coordinates.length + d] * (slides ? 1 : MathUtils.RAD2DEG);
    const torque = (/** @type {number} */ f) => recording.rows.torques[f * coordinates.length + d];
    const loaded = recording.rows.torques.length > 0;
    const curves = [{quantity: slides ? 'Position (m)' : 'Angle (°)', name: title, at: value},
      ...(loaded ? [{quantity: slides ? 'Force (N)' : 'Moment (N·m)', name: title, at: torque}] : [])];
    const known = recording.rows.coordinates.length > 0;
    return {
      kind: 'joint', title, name, also: loaded ? 'angle moment' : 'angle',
      curves: () => (known ? curves : []),
      figures: () => (!known ? '' : (slides ? `${value(recording.frame).toFixed(3)} m` : `${value(recording.frame).toFixed(1)}°`) +
        (loaded ? `, ${torque(recording.frame).toFixed(1)} ${slides ? 'N' : 'N·m'}` : '')),
      place: () => recording.poses[bone].position,
    };
  });
}

/** @param {Vector3} point */
function placeText({x, y, z}) {
  return `at ${[x, y, z].map((value) => value.toFixed(3)).join(', ')} m`;
}

/** A bone, an eye or a thing. @param {Recording} recording @param {number} node @param {string} kind @param {{name: string, title?: string, also?: string}} names @returns {Part} */
export function nodePart(recording, node, kind, {name, title = spoken(name), also}) {
  const pose = recording.poses[node];
  return {
    kind, title, name, also,
    curves: () => [...'xyz'].map((axis, k) => ({quantity: 'Position (m)', name: `${title} ${axis}`, at: (f) => recording.nodeValue(node, k, f)})),
    figures: () => (pose.present ? placeText(pose.position) : 'It is not there now.'),
    place: () => (pose.present ? pose.position : undefined),
  };
}

/** @param {Recording} recording @returns {Part[]} */
export function effectorParts(recording) {
  const {effectors, planned} = recording.about;
  return effectors.map(({name, gazes, bone, point}, e) => {
    const title = spoken(name);
    const quantity = `${title[0].toUpperCase()}${title.slice(1)} (${gazes ? '°' : 'm'})`;
    const column = (/** @type {number} */ k) => (/** @type {number} */ f) => recording.rows.effectors[6 * (f * effectors.length + e) + k];
    const place = () => recording.place(new Vector3().fromArray(point), bone);
    return {
      kind: 'effector', title, name, place,
      curves: () => (gazes ? ['yaw', 'pitch', 'roll'] : [...'xyz']).flatMap((axis, k) =>
        [{quantity, name: axis, at: column(k)}, ...(planned ? [{quantity, name: 'plan', dashed: true, at: column(3 + k)}] : [])]),
      figures: () => placeText(place()),
    };
  });
}

/** What an effector holds. @param {Recording} recording @param {number} effector @param {Part} holder @returns {Part} */
export function loadPart(recording, effector, holder) {
  const mass = (/** @type {number} */ time) => recording.about.marks.find((mark) =>
    mark.kind === 'load' && mark.effector === effector && time >= mark.from && time <= mark.to)?.mass ?? 0;
  const title = `dumbbell in the ${holder.title}`;
  return {
    kind: 'load', title, name: title,
    curves: () => [{quantity: 'Load (kg)', name: holder.title, at: (f) => mass(recording.times[f])}],
    figures: () => `${mass(recording.time)} kg`,
    place: () => (mass(recording.time) ? holder.place() : undefined),
  };
}

/** Something that has curves, but no place. @param {string} kind @param {string} title @param {import('./view.js').Curve[]} curves @returns {Part} */
function measure(kind, title, curves) {
  return {kind, title, name: title, curves: () => curves, figures: () => '', place: () => undefined};
}

/**
 * The muscles at full capacity whose force rose most from just before another first lost some, to the end.
 * @param {Recording} recording
 */
export function helpers(recording) {
  const muscles = [...recording.about.muscles.keys()];
  const last = recording.times.length - 1;
  const before = recording.times.findIndex((_, f) => muscles.some((m) => recording.capacity(m, f) < recording.capacity(m, 0))) - 1;
  if (before < 0) return [];
  const gain = (/** @type {number} */ m) => recording.force(m, last) - recording.force(m, before);
  return muscles.filter((m) => recording.capacity(m, last) === 1 && gain(m) > 0).sort((a, b) => gain(b) - gain(a)).slice(0, HELPERS);
}

/** The groups that have conditions, all the muscles together, and the ground. @param {Recording} recording */
export function summaryParts(recording) {
  const {muscles, conditions = [], planned, floor} = recording.about;
  const total = (/** @type {number[]} */ group, /** @type {'capacity' | 'activation' | 'force'} */ signal, divisor = 1) =>
    (/** @type {number} */ f) => group.reduce((sum, m) => sum + recording[signal](m, f), 0) / divisor;
  const tone = {quantity: 'Activation', name: 'tone', at: (/** @type {number} */ f) => recording.rows.gaze[4 * f + 3]};
  const vertical = (/** @type {string} */ name, /** @type {number} */ part) =>
    ({quantity: 'Upward force of the ground (N)', name, at: (/** @type {number} */ f) => recording.rows.reactions[6 * (3 * f + part) + 4]});
  return [
    ...conditions.map(({name, muscles: group}) => measure('group', name, [{quantity: 'Capacity', name, at: total(group, 'capacity', group.length)},
      {quantity: 'Activation', name, at: total(group, 'activation', group.length)}, {quantity: 'Force (N)', name, at: total(group, 'force')}])),
    ...(floor ? [measure('force', 'ground', ['right foot', 'left foot', 'the rest'].map(vertical))] : []),
    ...(muscles.length ? [measure('summary', 'effort', [{quantity: 'Activation', name: 'mean', at: total([...muscles.keys()], 'activation', muscles.length)},
      ...(planned ? [tone] : [])])] : []),
  ];
}
