// A walk's mean gait cycle, against people's.
import {Chart, COLOURS} from './chart.js';
import {element, make} from './dom.js';

const JOINTS = ['Hip flexion (°)', 'Knee flexion (°)', 'Ankle dorsiflexion (°)'];

/**
 * @param {import('./recording.js').Strides[]} strides those of the legs, and then people's
 * @param {string} title @param {import('./panels.js').Panels} panels
 */
export function showStrides(strides, title, panels) {
  if (!strides.length) return;
  const counts = strides.slice(0, -1).map(({name, count}) => `${count} of the ${name} leg`).join(' and ');
  const lines = strides.map(({name, count}, i) => (count ? {name, colour: COLOURS[i]} : {name: `${name}, roughly`, colour: '#23272e', dashed: true}));
  panels.offer('strides');
  element('strides').append(make('p', {className: 'hint'}, `A stride runs from one heel strike to the next, which is taken to be when the foot is ` +
    `farthest ahead. These are the means of ${counts}. People's curves are an outline of walking at an ordinary pace.`));
  JOINTS.forEach((joint, j) => {
    const percents = strides[0].angles[j].map((_, i, {length}) => 100 * i / length);
    new Chart(element('strides'), {title: joint, file: `${title} ${joint}`, across: 'stride (%)'}, lines, [percents, ...strides.map(({angles}) => angles[j])]);
  });
}
