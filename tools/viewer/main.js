// Opens the result that the page holds: for `sinew render`, or with all its controls.
import plotStyle from 'uplot/dist/uPlot.min.css';
import {BodyView} from './body_view.js';
import {CrowdView} from './crowd_view.js';
import {description, element, make} from './dom.js';
import {openPage} from './page.js';
import style from './page.css';
import {picture} from './picture.js';
import {TankView} from './tank_view.js';

const about = description();
const canvas = /** @type {HTMLCanvasElement} */ (element('view'));
const view = new (about.tank ? TankView : about.takes ? CrowdView : BodyView)(canvas, about);

const agents = about.takes ? view.parts.map(({name}) => name) : [];
Object.assign(window, {sinew: {picture: picture.bind(null, view), start: view.clock.start, end: view.clock.end, looks: view.looks, agents}});
if (location.hash !== '#still') {
  document.head.append(make('style', {textContent: plotStyle + style}));
  openPage(view);
}
