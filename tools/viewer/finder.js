// The searchable list of parts, and the figures of the one that is picked.
import {element, input, make, setText} from './dom.js';

const MOST_LISTED = 100;

/** @typedef {import('./view.js').Part} Part */

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

/**
 * Lower is better, and Infinity is no match. Each word must start one of the part's, but for a final s.
 * @param {Part} part @param {string[]} wanted
 */
function misfit({title, name, also = '', kind}, wanted) {
  const sources = [title, `${title} ${also}`, `${title} ${also} ${name} ${kind}`].map(wordsOf);
  const tier = sources.findIndex((own) => wanted.every((word) => own.some((other) => other.startsWith(word) || `${other}s` === word)));
  return tier < 0 ? Infinity : 100 * tier + sources[0].filter((word) => word !== 'left' && word !== 'right').length;
}

export class Finder {
  search = /** @type {HTMLInputElement} */ (element('search'));
  /** @type {Part[]} */
  found = [];

  /** @param {import('./view.js').View} view @param {import('./plots.js').Plots} plots @param {(part: Part) => void} pick */
  constructor(view, plots, pick) {
    this.view = view;
    this.plots = plots;
    this.pick = pick;
    this.search.placeholder = view.searchHint;
    this.search.oninput = () => this.#list();
    this.search.onkeydown = ({key}) => void (key === 'Enter' && this.found.length && pick(this.found[0]));
    this.#list();
  }

  /** Picks the part that is so many further down the list. @param {number} count */
  step(count) {
    const {found, view: {picked}} = this;
    const index = picked ? found.indexOf(picked) : -1;
    if (found.length) this.pick(found[index < 0 ? 0 : (index + count + found.length) % found.length]);
  }

  #list() {
    const wanted = wordsOf(this.search.value);
    const ranked = this.view.parts.map((part) => ({part, rank: wanted.length ? misfit(part, wanted) : 0}));
    this.found = ranked.filter(({rank}) => rank < Infinity).sort((a, b) => a.rank - b.rank).map(({part}) => part);
    const more = this.found.length - MOST_LISTED;
    const rest = !this.found.length ? 'Nothing here has that name.' : more > 0 ? `${more} more; type to narrow the list.` : '';
    element('parts').replaceChildren(...this.found.slice(0, MOST_LISTED).map((part) => this.#row(part)), make('li', {className: 'hint'}, rest));
    element('parts').scrollTop = 0;
    this.showPicked();
  }

  /** @param {Part} part */
  #row(part) {
    const {title, name, kind} = part;
    const detail = wordsOf(name).every((word) => wordsOf(title).includes(word)) ? kind : `${kind} ${name}`;
    const row = make('li', {}, make('button', {onclick: () => this.pick(part), title: `${title}: ${detail}`}, title, ' ', make('span', {className: 'hint'}, detail)));
    if (!this.plots.canPlot(part)) return row;
    const box = input({type: 'checkbox', checked: this.plots.kept.has(part), ariaLabel: `Plot ${title}`});
    box.onchange = () => this.plots.keep(part, box.checked);
    row.append(make('label', {className: 'hint'}, box, ' plot'));
    return row;
  }

  showPicked() {
    const {picked} = this.view;
    element('parts').querySelectorAll('button').forEach((button, i) => button.setAttribute('aria-current', String(this.found[i] === picked)));
    element('picked').hidden = !picked;
    element('picked-title').textContent = picked?.title ?? '';
    element('picked-name').textContent = picked?.name ?? '';
    element('picked-name').hidden = picked?.name === picked?.title;
  }

  draw() {
    setText(element('picked-figures'), this.view.picked?.figures() ?? '');
  }
}
