// The curves of the picked part and of those that are kept, against time. Each quantity has one plot.
import {Chart, COLOURS} from './chart.js';
import {element} from './dom.js';
import {lastUpTo} from './recording.js';

const LIVE_PERIOD = 0.15; // s between redrawings of a live plot

/** @typedef {import('./view.js').Part} Part @typedef {import('./view.js').Curve} Curve */

export class Plots {
  /** @type {{chart: Chart, curves: Curve[]}[]} */
  #plots = [];
  #stale = true;
  #drawnUntil = 0;

  /** @param {import('./view.js').View} view @param {((time: number) => void) | undefined} seek none if it is live */
  constructor(view, seek) {
    this.view = view;
    this.seek = seek;
    this.kept = new Set(view.firstPlotted);
  }

  /** @param {Part} part */
  canPlot(part) {
    return (!this.seek || this.view.clock.end > this.view.clock.start) && part.curves().length > 0;
  }

  /** @param {Part} part @param {boolean} keeps */
  keep(part, keeps) {
    this.kept[keeps ? 'add' : 'delete'](part);
    this.rebuild();
    this.draw();
  }

  rebuild() {
    this.#stale = true;
  }

  /** @param {Curve[]} curves */
  #data(curves) {
    const times = Array.from(this.view.clock.times);
    return [times, ...curves.map(({at}) => times.map((_, frame) => at(frame)))];
  }

  /** The picked part's come first, so that they are in view. A dashed curve has the colour of the one before. */
  #build() {
    const {picked, about} = this.view;
    const all = [...new Set([...(picked ? [picked] : []), ...this.kept])].filter((part) => this.canPlot(part)).flatMap((part) => part.curves());
    for (const {chart} of this.#plots) chart.destroy();
    this.#plots = [...new Set(all.map(({quantity}) => quantity))].map((title) => {
      const curves = all.filter(({quantity}) => quantity === title);
      let colour = -1;
      const lines = curves.map(({name, dashed}) => ({name, dashed, colour: COLOURS[(dashed && colour >= 0 ? colour : ++colour) % COLOURS.length]}));
      const chart = new Chart(element('plots'), {title, file: `${about.title} ${title}`, across: 'time (s)'}, lines, this.#data(curves));
      if (this.seek) chart.letSeek(this.seek);
      return {chart, curves};
    });
  }

  draw() {
    const {time, times, end} = this.view.clock;
    const grown = !this.seek && Math.abs(end - this.#drawnUntil) > LIVE_PERIOD;
    if (this.#stale) this.#build();
    this.#stale = false;
    if (grown) this.#drawnUntil = end;
    for (const {chart, curves} of this.#plots) {
      if (grown) chart.plot.setData(/** @type {import('uplot').AlignedData} */ (this.#data(curves)));
      const shown = chart.plot.data[0];
      const row = lastUpTo(shown.length, (f) => shown[f], time + 1e-6);
      // uPlot sets its scales in a microtask.
      queueMicrotask(() => chart.mark(times.length && this.seek ? time : shown[row], row));
    }
  }
}
