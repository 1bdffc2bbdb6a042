// One plot, with its key and its buttons for saving. uPlot draws the axes and the lines.
/*! uPlot: copyright (c) Leon Sorokin, under the MIT licence. */
import uPlot from 'uplot';
import {download, make, setText} from './dom.js';

export const COLOURS = ['#2f7de1', '#d9480f', '#1f9e89', '#9c36b5', '#8a6d00', '#d6336c', '#0b7285', '#5c940d'];
const HEIGHT = 150;
const AXIS = {font: '11px system-ui, sans-serif', labelFont: '11px system-ui, sans-serif', stroke: '#5b6470', grid: {stroke: '#eceef1', width: 1}, ticks: {size: 4}};

/** @typedef {{name: string, colour: string, dashed?: boolean}} Line */

/** A spreadsheet would take a cell that starts so for a formula. @param {string} text */
function cell(text) {
  return `"${text.replace(/^[=+\-@\t\r]/, '\'$&').replaceAll('"', '""')}"`;
}

/** @param {uPlot} plot */
function drawZero(plot) {
  const {ctx, bbox} = plot;
  const y = Math.round(plot.valToPos(0, 'y', true));
  ctx.fillStyle = '#7c8591';
  if (y >= bbox.top && y <= bbox.top + bbox.height) ctx.fillRect(bbox.left, y, bbox.width, 1);
}

/** Zero is in view unless that would flatten the curves. @param {uPlot} _ @param {number} low @param {number} high */
function range(_, low, high) {
  const room = 4 * (high - low);
  const [from, to] = [low > 0 && low < room ? 0 : low, high < 0 && -high < room ? 0 : high];
  const pad = Math.max(0.06 * (to - from), to - from < 0.01 ? 0.01 : 0);
  return /** @type {uPlot.Range.MinMax} */ ([from === 0 ? 0 : from - pad, to + pad]);
}

export class Chart {
  #playhead = make('div', {className: 'playhead', hidden: true});

  /**
   * @param {HTMLElement} parent @param {{title: string, file: string, across: string}} names
   * @param {Line[]} lines @param {(number | null)[][]} data the abscissae, and then each line's values
   */
  constructor(parent, names, lines, data) {
    this.names = names;
    this.lines = lines;
    this.values = lines.map(() => make('b'));
    const saves = [make('button', {onclick: () => this.#saveTable()}, 'CSV'), make('button', {onclick: () => this.#savePicture()}, 'PNG')];
    const key = make('p', {className: 'key'}, ...lines.map(({name, colour, dashed}, i) => {
      const entry = make('span', {}, `${dashed ? '┄' : '━'} ${name} `, this.values[i]);
      entry.style.color = colour;
      return entry;
    }));
    this.figure = parent.appendChild(make('figure', {}, make('figcaption', {}, make('h2', {}, names.title), ...saves), key));
    this.plot = new uPlot({
      width: this.figure.clientWidth || 300, height: HEIGHT, padding: [8, 10, 0, 0], legend: {show: false}, cursor: {show: false},
      scales: {x: {time: false}, y: {range}},
      axes: [{...AXIS, size: 22, label: names.across, labelSize: 14, space: 40}, {...AXIS, size: 48, space: 22}],
      series: [{}, ...lines.map(({colour, dashed}) => ({stroke: colour, width: dashed ? 1 : 1.5, dash: dashed ? [4, 3] : [], points: {show: false}}))],
      hooks: {drawAxes: [drawZero]},
    }, /** @type {uPlot.AlignedData} */ (data), this.figure);
    this.plot.over.append(this.#playhead);
    this.watcher = new ResizeObserver(() => this.figure.clientWidth && this.plot.setSize({width: this.figure.clientWidth, height: HEIGHT}));
    this.watcher.observe(this.figure);
  }

  destroy() {
    this.watcher.disconnect();
    this.plot.destroy();
    this.figure.remove();
  }

  /** A mouse drags it. A finger only taps, so that a swipe scrolls the page. @param {(value: number) => void} seek */
  letSeek(seek) {
    const {over} = this.plot;
    const follow = (/** @type {MouseEvent} */ {clientX}) => seek(this.plot.posToVal(clientX - over.getBoundingClientRect().left, 'x'));
    over.style.cursor = 'ew-resize';
    over.onclick = follow;
    over.onpointerdown = (event) => void (event.pointerType === 'mouse' && over.setPointerCapture(event.pointerId));
    over.onpointermove = (event) => void (event.pointerType === 'mouse' && over.hasPointerCapture(event.pointerId) && follow(event));
  }

  /** Puts the playhead there, and that row's values in the key. @param {number} abscissa @param {number} row */
  mark(abscissa, row) {
    const {data, scales: {x, y}} = this.plot;
    const places = Math.max(0, Math.min(3, 2 - Math.floor(Math.log10((y.max ?? 1) - (y.min ?? 0)))));
    this.#playhead.hidden = false;
    this.#playhead.style.left = `${100 * (abscissa - (x.min ?? 0)) / ((x.max ?? 1) - (x.min ?? 0))}%`;
    this.values.forEach((value, i) => setText(value, data[i + 1][row]?.toFixed(places) ?? '–'));
  }

  #saveTable() {
    const {names, lines, plot: {data}} = this;
    const header = [names.across, ...lines.map(({name}) => `${name}: ${names.title}`)].map(cell);
    const rows = Array.from(data[0], (_, row) => data.map((column) => (column[row] === null ? '' : Number(column[row]?.toPrecision(7)))));
    download(`${names.file}.csv`, new Blob([[header, ...rows].map((row) => `${row}\n`).join('')], {type: 'text/csv'}));
  }

  /** With its title and its key, on white. */
  #savePicture() {
    const {canvas} = this.plot.ctx;
    const line = 18 * devicePixelRatio;
    const top = line * (this.lines.length + 1.5);
    const copy = make('canvas', {width: canvas.width, height: canvas.height + top});
    const pen = /** @type {CanvasRenderingContext2D} */ (copy.getContext('2d'));
    pen.fillStyle = '#fff';
    pen.fillRect(0, 0, copy.width, copy.height);
    pen.drawImage(canvas, 0, top);
    pen.font = `${12 * devicePixelRatio}px system-ui, sans-serif`;
    [{name: this.names.title, colour: '#23272e', dashed: false}, ...this.lines].forEach(({name, colour, dashed}, i) => {
      pen.fillStyle = colour;
      pen.fillText(i ? `${dashed ? '┄' : '━'} ${name}` : name, line / 2, line * (i + 1));
    });
    copy.toBlob((blob) => blob && download(`${this.names.file}.png`, blob));
  }
}
