// Names that follow things and people in the scene.
import {element, make, setText} from './dom.js';

export class Labels {
  #holder = element('labels');

  /** @param {import('./view.js').View} view */
  constructor(view) {
    this.view = view;
  }

  /** @param {import('./view.js').Span[]} spans those that go on now */
  draw(spans) {
    const {view} = this;
    const concerned = new Map(spans.flatMap((span) => (span.about ? [[span.about, span]] : [])));
    const labels = view.hidden.has('labels') || !view.renderer ? [] : view.labels(concerned);
    while (this.#holder.children.length < labels.length) this.#holder.append(make('div'));
    [...this.#holder.querySelectorAll('div')].forEach((tag, i) => {
      tag.hidden = !(i < labels.length && view.pin(tag, labels[i].at));
      setText(tag, labels[i]?.text ?? '');
      tag.className = labels[i]?.strong ? 'strong' : '';
    });
  }
}
