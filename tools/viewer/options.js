// The switches of what is drawn, and the legends that go with it.
import {element, input, make} from './dom.js';
import {ACTIVATION_COLOURS, SPENT} from './muscles.js';
import {STRAIN_COLOURS, STRAIN_LABELS} from './skin.js';

function paintLegends() {
  const stops = ACTIVATION_COLOURS.map((colour, i) => `${colour} ${100 * (i / (ACTIVATION_COLOURS.length - 1)) ** (1 / 0.7)}%`);
  const strain = make('span');
  element('ramp').style.background = `linear-gradient(to right, ${stops})`;
  element('spent-ramp').style.background = `linear-gradient(to right, ${ACTIVATION_COLOURS[1]}, 25%, ${SPENT})`;
  strain.style.background = `linear-gradient(to right, ${STRAIN_COLOURS})`;
  element('strain-legend').append(`${STRAIN_LABELS[0]} `, strain, ` ${STRAIN_LABELS[1]}`);
}

export class Options {
  #look = /** @type {HTMLSelectElement} */ (element('look'));

  /** @param {import('./view.js').View} view @param {() => void} changed */
  constructor(view, changed) {
    this.view = view;
    this.boxes = [...view.layers, ['labels', 'labels']].map(([name, label]) => {
      const box = input({type: 'checkbox', checked: true, name, onchange: changed});
      element('layers').append(make('label', {}, box, ` ${label}`));
      return box;
    });
    this.#look.append(...view.looks.map((look) => new Option(look)));
    this.#look.onchange = changed;
    element('looks').hidden = !view.looks.length;
    element('reset').onclick = () => view.reset();
    addEventListener('pageshow', () => setTimeout(changed));
    paintLegends();
  }

  /** The switches are read at each drawing, since a browser may set them in silence after Back. */
  apply() {
    this.view.hidden = new Set(this.boxes.filter(({checked}) => !checked).map(({name}) => name));
    this.view.look = this.#look.value;
  }

  showLegends() {
    const shown = this.view.legends();
    for (const id of ['legend', 'spent', 'strain-legend', 'sight-legend']) element(id).hidden = !shown.includes(id);
  }
}
