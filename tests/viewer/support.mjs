// What the browsers' tests share. Importing it moves to a fresh folder.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {mkdtempSync, rmSync} from 'node:fs';
import {createRequire} from 'node:module';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';

export const require = createRequire(new URL('../../tools/viewer/', import.meta.url));
const {chromium} = require('playwright-core');

export const folder = mkdtempSync(join(tmpdir(), 'sinew test #'));
process.chdir(folder);
process.on('exit', () => rmSync(folder, {recursive: true}));
export const sinew = (...words) => execFileSync(process.env.SINEW, words, {stdio: 'pipe'});

// As a scenario names it.
export const testBody = (name) => JSON.stringify(fileURLToPath(new URL(`../tools/${name}.yaml`, import.meta.url)));

export const findProgram = (name) => spawnSync('sh', ['-c', `command -v ${name}`], {encoding: 'utf8'}).stdout.trim();
export const needing = (name) => ({skip: !findProgram(name) && !process.env.CI && `${name} is not on PATH`});
export const inBrowser = needing('chromium');

// `place` is a file or a live address. The page may ask for nothing else.
export async function withPage(place, use, {flags = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'], ...options} = {}) {
  const browser = await chromium.launch({executablePath: findProgram('chromium'), args: [...flags, '--disable-quic']});
  const live = place.startsWith('http');
  try {
    const page = await browser.newPage({viewport: {width: 900, height: 600}, reducedMotion: 'reduce', offline: !live, ...options});
    const complaints = [];
    // The software renderer remarks on the test's own reading of pixels.
    page.on('console', (message) => message.text().includes('ReadPixels') || complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(String(error)));
    page.on('request', (request) => /^(file|data|blob):/.test(request.url()) || request.url().startsWith(place) || complaints.push(request.url()));
    await page.goto(live ? place : pathToFileURL(place).href);
    await use(page);
    assert.deepEqual(complaints, []);
  } finally {
    await browser.close();
  }
}

export const settle = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

// The places on the page where the picture shows flesh; or whatever else passes a test of r, g and b.
export async function redPixels(page, test = 'r > 1.3 * g + 10') {
  await settle(page);
  return page.evaluate((condition) => {
    const view = document.getElementById('view');
    const {left, top} = view.getBoundingClientRect();
    const context = new OffscreenCanvas(view.width, view.height).getContext('2d');
    context.drawImage(view, 0, 0);
    const {data} = context.getImageData(0, 0, view.width, view.height);
    const passes = new Function('r', 'g', 'b', `return ${condition}`);
    const found = [];
    for (let i = 0; i < data.length / 4; i++) {
      if (passes(data[4 * i], data[4 * i + 1], data[4 * i + 2])) found.push([left + i % view.width, top + Math.floor(i / view.width)]);
    }
    return found;
  }, test);
}

export async function clickOn(page, test) {
  const pixels = await redPixels(page, test);
  const all = new Set(pixels.map(String));
  const inner = pixels.filter(([x, y]) => all.has(`${x - 2},${y}`) && all.has(`${x + 2},${y}`));
  await page.mouse.click(...inner[inner.length >> 1]);
  await page.waitForSelector('#picked:visible');
  await settle(page);
}

export async function openPanel(page, id) {
  if (await page.isHidden(`#${id}`)) await page.click(`[aria-controls=${id}]`);
  await settle(page);
}

export async function hideLayer(page, name) {
  await openPanel(page, 'options');
  await page.uncheck(`[name=${name}]`);
}

export async function typeTime(page, text) {
  await page.fill('#clock', String(text));
  await page.keyboard.press('Enter');
  await settle(page);
}

export async function search(page, words) {
  await openPanel(page, 'explore');
  await page.fill('#search', words);
  await page.keyboard.press('Enter');
  await settle(page);
}
