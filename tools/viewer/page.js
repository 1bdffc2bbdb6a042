// Wires the page's controls to a view, and draws again whenever anything has changed.
import {BodyView} from './body_view.js';
import {element, make, setText} from './dom.js';
import {Finder} from './finder.js';
import {listenToKeys} from './keys.js';
import {Labels} from './labels.js';
import {Live} from './live.js';
import {Options} from './options.js';
import {Panels} from './panels.js';
import {Plots} from './plots.js';
import {showStrides} from './strides.js';
import {Timeline} from './timeline.js';
import {Transport} from './transport.js';

const CLICK_SLACK = 4; // pixels, beyond which it was an orbit

/** @typedef {import('./view.js').View} View */

/** @param {View} view @param {(part: import('./view.js').Part | undefined) => void} pick */
function listenToClicks(view, pick) {
  const {canvas} = view;
  let pressed = {x: 0, y: 0};
  canvas.addEventListener('pointerdown', ({x, y}) => (pressed = {x, y}));
  canvas.addEventListener('click', (event) => {
    if (Math.hypot(event.x - pressed.x, event.y - pressed.y) > CLICK_SLACK) return;
    pick(view.partAt(2 * event.offsetX / canvas.clientWidth - 1, 1 - 2 * event.offsetY / canvas.clientHeight));
  });
}

/** @param {View} view */
function tell({about: {title, story}, renderer}) {
  document.title = `${title} · Sinew`;
  element('title').textContent = title;
  element('about').textContent = story.sentence;
  element('no-webgl').hidden = Boolean(renderer);
}

/** @param {string[]} caveats */
function showCaveats(caveats) {
  const holder = element('caveats');
  if (holder.textContent !== caveats.join('')) holder.replaceChildren(...caveats.map((text) => make('p', {}, text)));
}

/** @param {View} view */
export function openPage(view) {
  let stale = true;
  const redraw = () => void (stale = true);
  const panels = new Panels(redraw);
  const live = view instanceof BodyView && view.about.live ? new Live(view, view.about.live, panels, redraw) : undefined;
  const transport = live ?? new Transport(view.clock, redraw);
  const plots = new Plots(view, live ? undefined : (time) => transport.seek(time));
  const timeline = new Timeline(view, live ? undefined : panels, (time) => transport.seek(time));
  const options = new Options(view, redraw);
  const labels = new Labels(view);
  const finder = new Finder(view, plots, pick);

  /** @param {import('./view.js').Part | undefined} part */
  function pick(part) {
    view.pick(part);
    live?.pick(part);
    finder.showPicked();
    if (part && !panels.isOpen('steer')) panels.open('explore');
    plots.rebuild();
    redraw();
  }

  function draw() {
    const spans = timeline.now();
    options.apply();
    view.draw();
    options.showLegends();
    transport.draw();
    timeline.draw();
    labels.draw(spans);
    showCaveats(view.about.story.caveats);
    setText(element('caption'), [...spans.map(({text}) => text), view.remark()].filter(Boolean).join('\n'));
    if (!panels.isOpen('explore')) return;
    finder.draw();
    plots.draw();
  }

  /** @param {number} now @param {number} before */
  function animate(now, before) {
    requestAnimationFrame((next) => animate(next, now));
    transport.advance((now - before) / 1000);
    if (!stale) return;
    stale = false;
    draw();
  }

  tell(view);
  if (view instanceof BodyView) showStrides(view.about.strides, view.about.title, panels);
  listenToClicks(view, pick);
  listenToKeys(view, transport, finder, panels, pick);
  view.controls.addEventListener('change', redraw);
  new ResizeObserver(() => {
    view.fit();
    draw(); // at once, as a new size wipes the canvas
  }).observe(view.canvas);
  view.fit();
  requestAnimationFrame((now) => animate(now, now));
}
