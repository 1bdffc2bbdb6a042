// The panels that the buttons under the scene open. One at a time is at the side, and the timeline is below.
import {element} from './dom.js';

export class Panels {
  #side = /** @type {HTMLElement} */ (document.querySelector('aside'));
  #buttons = new Map([...document.querySelectorAll('nav button')].map((button) => [button.getAttribute('aria-controls') ?? '', button]));

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const [id, button] of this.#buttons) button.addEventListener('click', () => this.open(id, !this.isOpen(id)));
  }

  /** Shows its button. @param {string} id */
  offer(id) {
    this.#buttons.get(id)?.removeAttribute('hidden');
  }

  /** @param {string} id */
  isOpen(id) {
    return !element(id).hidden;
  }

  /** @param {string} id */
  open(id, opens = true) {
    const atSide = (/** @type {string} */ panel) => this.#side.contains(element(panel));
    for (const [other, button] of this.#buttons) {
      if (other === id || (atSide(id) && atSide(other))) element(other).hidden = !(opens && other === id);
      button.setAttribute('aria-expanded', String(this.isOpen(other)));
    }
    this.#side.hidden = !this.#side.querySelector('[data-panel]:not([hidden])');
    if (atSide(id)) this.#side.scrollTop = 0;
    this.changed();
  }
}
