// The page in real Chromium, the glTF under the Khronos validator, and `sinew render`.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, statSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {test} from 'node:test';
import {fileURLToPath, pathToFileURL} from 'node:url';

const require = createRequire(new URL('../../tools/viewer/', import.meta.url));
const {chromium} = require('playwright-core');
const {validateBytes} = require('gltf-validator');
const {Matrix4, Quaternion, Vector3} = await import('../../tools/viewer/node_modules/three/build/three.module.js');

const folder = mkdtempSync(join(tmpdir(), 'sinew test #'));
process.chdir(folder);
process.on('exit', () => rmSync(folder, {recursive: true}));
const sinew = (...words) => execFileSync(process.env.SINEW, words, {stdio: 'pipe'});

writeFileSync('turn.yaml', `format: 1
body: neck
duration: 1.5
things: {ball: {at: [0.5, 1.7, 0], appears: 0.5}}
events: [{at: 0, head: {yaw: 45}}, {at: 1, push: {force: [0, 0, 20], for: 0.1}}]`);
sinew('run', 'turn.yaml', '-o', 'turn', '--bvh');

writeFileSync('lift.yaml', `format: 1
body: ${JSON.stringify(fileURLToPath(new URL('../tools/robot.yaml', import.meta.url)))}
duration: 3
things: {ball: {at: [0.45, 1.25, 0.2], radius: 0.08}}
events: [{at: 0, touch: true}, {at: 2.5, hold: {effector: hand_r, mass: 5}}]`);
sinew('run', 'lift.yaml', '-o', 'lift');

const browserPath = spawnSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).stdout.trim();
const inBrowser = {skip: !browserPath && !process.env.CI && 'chromium is not on PATH'};

async function withPage(path, use) {
  const browser = await chromium.launch({
    executablePath: browserPath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
  try {
    const page = await browser.newPage({viewport: {width: 900, height: 600}, reducedMotion: 'reduce', offline: true});
    const complaints = [];
    // The software renderer remarks on the test's own reading of pixels.
    page.on('console', (message) => message.text().includes('ReadPixels') || complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(String(error)));
    page.on('request', (request) => /^(file|data):/.test(request.url()) || complaints.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    await use(page);
    assert.deepEqual(complaints, []);
  } finally {
    await browser.close();
  }
}

// The places where the picture shows flesh.
function redPixels(page) {
  return page.evaluate(async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const view = document.getElementById('view');
    const context = new OffscreenCanvas(view.width, view.height).getContext('2d');
    context.drawImage(view, 0, 0);
    const {data} = context.getImageData(0, 0, view.width, view.height);
    const found = [];
    for (let i = 0; i < data.length / 4; i++) {
      if (data[4 * i] > 1.3 * data[4 * i + 1] + 10) found.push([i % view.width, Math.floor(i / view.width)]);
    }
    return found;
  });
}

async function clickFlesh(page) {
  const flesh = await redPixels(page);
  const all = new Set(flesh.map(String));
  const inner = flesh.filter(([x, y]) => all.has(`${x - 2},${y}`) && all.has(`${x + 2},${y}`));
  await page.mouse.click(...inner[inner.length >> 1]);
  await page.waitForSelector('#picked:visible');
}

test('the page draws, scrubs, switches layers, plays and names a muscle', inBrowser, () => withPage('turn/index.html', async (page) => {
  const atRest = await redPixels(page);
  assert.ok(atRest.length > 1000);
  await page.locator('#scrub').fill('1.05');
  assert.notDeepEqual(await redPixels(page), atRest);
  await clickFlesh(page);
  const muscles = JSON.parse(sinew('info', 'neck', '--json')).muscle_names;
  assert.ok(muscles.includes(await page.textContent('#picked-name')));
  assert.match(await page.textContent('#picked-figures'), /force [\d.]+ N.*length [\d.]+ mm/);
  await page.uncheck('[name=muscles]');
  assert.equal((await redPixels(page)).length, 0);
  await page.click('#play');
  await page.waitForFunction(() => document.getElementById('clock').textContent !== '1.05 s');
}));

test('a thing glows while it is touched', inBrowser, () => withPage('lift/index.html', async (page) => {
  const [{at}] = JSON.parse(readFileSync('lift/summary.json', 'utf8')).touches;
  await page.uncheck('[name=muscles]');
  for (const [time, glows] of [[at - 0.1, false], [at + 0.1, true], [2.9, false]]) {
    await page.locator('#scrub').fill(String(Number(time.toFixed(2))));
    assert.equal((await redPixels(page)).length > 300, glows);
  }
}));

test('a glTF with a dumbbell is valid', async () => {
  const {issues} = await validateBytes(new Uint8Array(readFileSync('lift/scene.glb')));
  assert.deepEqual(issues.messages.filter(({severity}) => severity < 2), []);
});

test('names stay text', inBrowser, () => {
  const name = '</script><img src=x onerror=console.log(1)><!--';
  writeFileSync('odd.yaml', `format: 1
name: "${name}"
bones: {"</script>": {mass: 1, centre_of_mass: [0, 0.1, 0]}}
muscles: {"${name}": {force: 900, fibre_length: 0.1, path: [[ground, 0.2, 0, 0], ["</script>", 0.2, 0.2, 0]]}}`);
  sinew('show', 'odd.yaml', '-o', 'odd.html');
  return withPage('odd.html', async (page) => {
    await clickFlesh(page);
    assert.equal(await page.textContent('#picked-name'), name);
    assert.equal(await page.textContent('#title'), name);
  });
});

function lastHeadPosition() {
  return new Vector3(...readFileSync('turn/effectors.csv', 'utf8').trim().split('\n').at(-1).split(',').slice(1, 4).map(Number));
}
const HEAD_POINT = [0.017, 0.048, 0];

test('the glTF is valid, and its hierarchy ends where the run did', async () => {
  const file = readFileSync('turn/scene.glb');
  const {issues} = await validateBytes(new Uint8Array(file));
  assert.deepEqual(issues.messages.filter(({severity}) => severity < 2), []);
  const length = file.readUInt32LE(12);
  const gltf = JSON.parse(file.toString('utf8', 20, 20 + length));
  const [{channels, samplers}] = gltf.animations;
  for (const {target, sampler} of channels) {
    const {byteOffset, byteLength} = gltf.bufferViews[gltf.accessors[samplers[sampler].output].bufferView];
    const values = gltf.nodes[target.node][target.path];
    values.forEach((_, i) => (values[i] = file.readFloatLE(28 + length + byteOffset + byteLength - 4 * (values.length - i))));
  }
  const point = new Vector3(...HEAD_POINT);
  for (let n = gltf.nodes.findIndex(({name}) => name === 'skull'); n >= 0; n = gltf.nodes.findIndex(({children}) => children?.includes(n))) {
    point.applyQuaternion(new Quaternion(...gltf.nodes[n].rotation)).add(new Vector3(...gltf.nodes[n].translation));
  }
  assert.ok(point.distanceTo(lastHeadPosition()) < 1e-5);
  assert.ok(gltf.nodes.some(({name, skin}) => name === 'sternomastoid_l' && skin === 0));
});

test('the BVH ends where the run did', () => {
  const values = readFileSync('turn/motion.bvh', 'utf8').trim().split('\n').at(-1).split(' ').map(Number);
  const chain = new Matrix4();
  for (let i = 0; i < values.length; i += 6) {
    chain.multiply(new Matrix4().makeTranslation(...values.slice(i, i + 3)));
    ['X', 'Y', 'Z'].forEach((axis, k) => chain.multiply(new Matrix4()[`makeRotation${axis}`](values[i + 3 + k] * Math.PI / 180)));
  }
  assert.ok(new Vector3(...HEAD_POINT).applyMatrix4(chain).distanceTo(lastHeadPosition()) < 1e-4);
});

test('render makes pictures and video, and says what to install', inBrowser, () => {
  sinew('render', 'turn', '--at', '1.5', '--width', '200', '--height', '120');
  const png = readFileSync('turn/picture.png');
  assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ['PNG', 200, 120]);
  assert.ok(statSync('turn/picture.png').size > 3000);
  sinew('render', 'turn', '-o', 'turn.mp4', '--to', '0.5', '--fps', '8', '--width', '101', '--height', '75');
  const frames = execFileSync('ffprobe', ['-v', 'error', '-show_entries', 'stream=nb_frames', '-of', 'csv=p=0', 'turn.mp4']);
  assert.equal(String(frames).trim(), '4');
  const bare = spawnSync(process.env.SINEW, ['render', 'turn'], {env: {PATH: folder}, encoding: 'utf8'});
  assert.equal(bare.status, 1);
  assert.match(bare.stderr, /apt-get install chromium/);
});
