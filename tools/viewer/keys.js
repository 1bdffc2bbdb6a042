// The keyboard. page.html lists the keys.

const TURN = 0.1; // rad a press
const ZOOM = 1.15;
const ARROWS = new Map([['ArrowLeft', [-1, 0]], ['ArrowRight', [1, 0]], ['ArrowUp', [0, 1]], ['ArrowDown', [0, -1]]]);

/** Right and up, or undefined for another key. @param {KeyboardEvent} event */
export function arrowOf({key}) {
  return ARROWS.get(key);
}

/**
 * @param {import('./view.js').View} view @param {{toggle: () => void, step: (count: number) => void}} transport
 * @param {import('./finder.js').Finder} finder @param {import('./panels.js').Panels} panels
 * @param {(part: import('./view.js').Part | undefined) => void} pick
 */
export function listenToKeys(view, transport, finder, panels, pick) {
  const zoom = (/** @type {number} */ factor) => () => view.orbit(0, 0, factor);
  const search = () => {
    panels.open('explore');
    finder.search.select();
  };
  const actions = new Map([['+', zoom(1 / ZOOM)], ['=', zoom(1 / ZOOM)], ['-', zoom(ZOOM)], ['r', () => view.reset()], ['/', search],
    [',', () => transport.step(-1)], ['.', () => transport.step(1)], ['[', () => finder.step(-1)], [']', () => finder.step(1)]]);
  // Space presses a button or a switch only for someone who has come to it by Tab.
  let tabbed = false;
  addEventListener('pointerdown', () => (tabbed = false));

  /** @param {KeyboardEvent} event @param {Element} target */
  function actionFor(event, target) {
    const {key, shiftKey} = event;
    const arrow = arrowOf(event);
    if (key === 'Escape') return target === finder.search ? () => view.canvas.focus() : () => pick(undefined);
    if (target.matches('[type=search], [list]')) return undefined;
    if (key === ' ') return tabbed && target.matches('button, select, [type=checkbox]') ? undefined : () => transport.toggle();
    if (target.matches('#clock, select') || (arrow && target.matches('[type=range], #handles *'))) return undefined;
    if (arrow) return () => (shiftKey ? view.pan(arrow[0], arrow[1]) : view.orbit(TURN * arrow[0], TURN * arrow[1], 1));
    if (key === 'Enter') return target.matches('canvas, body') ? () => pick(view.partAt(0, 0)) : undefined;
    return actions.get(key.toLowerCase());
  }

  addEventListener('keydown', (event) => {
    tabbed ||= event.key === 'Tab';
    const plain = !event.metaKey && (event.getModifierState('AltGraph') || !(event.ctrlKey || event.altKey));
    const action = plain && actionFor(event, /** @type {Element} */ (event.target));
    if (!action) return;
    event.preventDefault();
    action();
  });
  // Firefox presses a button as Space comes up.
  addEventListener('keyup', (event) => void (event.key === ' ' && !tabbed && event.preventDefault()));
}
