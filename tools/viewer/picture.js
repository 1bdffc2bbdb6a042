// What `sinew render` calls for each picture.
import {make} from './dom.js';
import {STRAIN_COLOURS, STRAIN_LABELS} from './skin.js';

/** A copy of the picture with the strain's legend in its corner. @param {HTMLCanvasElement} canvas */
function withLegend(canvas) {
  const copy = make('canvas', {width: canvas.width, height: canvas.height});
  const pen = /** @type {CanvasRenderingContext2D} */ (copy.getContext('2d'));
  const size = Math.max(10, canvas.height / 45);
  const base = canvas.height - size;
  pen.drawImage(canvas, 0, 0);
  pen.font = `${size}px sans-serif`;
  const left = 1.5 * size + pen.measureText(STRAIN_LABELS[0]).width;
  pen.fillStyle = '#23272e';
  pen.fillText(STRAIN_LABELS[0], size, base);
  pen.fillText(STRAIN_LABELS[1], left + 8.5 * size, base);
  const ramp = pen.createLinearGradient(left, 0, left + 8 * size, 0);
  STRAIN_COLOURS.forEach((colour, i) => ramp.addColorStop(i / (STRAIN_COLOURS.length - 1), colour));
  pen.fillStyle = ramp;
  pen.fillRect(left, base - 0.75 * size, 8 * size, 0.75 * size);
  return copy;
}

/**
 * @param {import('./view.js').View} view @param {number} time
 * @param {import('./view.js').Angle & {width: number, height: number, hide: string[], skin?: string, follow?: string}} options
 */
export function picture(view, time, options) {
  if (!view.renderer) throw new Error('this browser has no WebGL 2');
  view.hidden = new Set(options.hide);
  view.look = options.skin ?? 'plain';
  if (options.follow) view.pick(view.parts.find(({name}) => name === options.follow));
  view.resize(options.width, options.height, 1);
  view.frame(options);
  view.clock.seek(time);
  view.draw();
  return (view.legends().includes('strain-legend') ? withLegend(view.canvas) : view.canvas).toDataURL('image/png');
}
