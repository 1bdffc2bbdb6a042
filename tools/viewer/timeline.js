// The goals, skills and events of a run, in lanes.
import {element, make} from './dom.js';

const LINGER = 1.2; // s for which something brief is still told
const MOST_TOLD = 4;
const NARROWEST = 3; // percent of the run, for a span that is given words

/** @typedef {import('./view.js').Span} Span */

export class Timeline {
  /**
   * @param {import('./view.js').View} view @param {import('./panels.js').Panels | undefined} panels none for no lanes
   * @param {(time: number) => void} seek
   */
  constructor(view, panels, seek) {
    this.view = view;
    const {spans} = view.about.story;
    if (!panels || !spans.length) return;
    panels.offer('timeline');
    /** @type {Map<string, HTMLElement>} */
    const lanes = new Map();
    for (const span of spans) {
      const lane = lanes.get(span.lane) ?? make('div', {className: 'lane'});
      lanes.set(span.lane, lane);
      lane.append(this.#button(span, seek));
    }
    for (const [name, lane] of lanes) element('timeline').append(make('span', {}, name), lane);
  }

  /** @param {number} time */
  #percent(time) {
    const {start, end} = this.view.clock;
    return 100 * (time - start) / (end - start);
  }

  /** @param {Span} span @param {(time: number) => void} seek */
  #button({from, to, text, verdict, failed, about}, seek) {
    const when = to > from ? `${from.toFixed(2)} to ${to.toFixed(2)} s` : `${from.toFixed(2)} s`;
    const width = this.#percent(to) - this.#percent(from);
    const title = `${when}. ${text}${verdict ? `: ${verdict}` : ''}`;
    const button = make('button', {title, ariaLabel: title, className: failed ? 'failed' : '', onclick: () => seek(from)}, width > NARROWEST ? about ?? text : '');
    Object.assign(button.style, {left: `min(${this.#percent(from)}%, 100% - 7px)`, width: `${width}%`});
    return button;
  }

  /** What goes on at the present time: the latest in each lane. */
  now() {
    const {time} = this.view.clock;
    /** @type {Map<string, Span>} */
    const latest = new Map();
    for (const span of this.view.about.story.spans) {
      const until = span.to - span.from < LINGER / 2 ? span.from + LINGER : span.to;
      if (time >= span.from - 1e-4 && time <= until + 1e-4 && span.from >= (latest.get(span.lane)?.from ?? -Infinity)) latest.set(span.lane, span);
    }
    return [...latest.values()].slice(0, MOST_TOLD);
  }

  draw() {
    element('timeline').style.setProperty('--now', `${this.#percent(this.view.clock.time)}%`);
  }
}
