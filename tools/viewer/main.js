// Opens the result that the page holds: for `sinew render`, or with all its controls.
import plotStyle from 'uplot/dist/uPlot.min.css';
import {BodyView} from './body_view.js';
import {CrowdView} from './crowd_view.js';
import {description, element, make} from './dom.js';
import {openPage} from './page.js';
import style from './page.css';
import {picture} from './picture.js';

const about = description();
const canvas = /** @type {HTMLCanvasElement} */ (element('view'));
const view = about.takes ? new CrowdView(canvas, about) : new BodyView(canvas, about);

Object.assign(window, {sinew: {picture: picture.bind(null, view), start: view.clock.start, end: view.clock.end, looks: view.looks}});
if (location.hash !== '#still') {
  document.head.append(make('style', {textContent: plotStyle + style}));
  openPage(view);
}
