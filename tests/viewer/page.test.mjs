// What a new user meets on a page: its words, its search, its plots, the keyboard and a phone.
import assert from 'node:assert/strict';
import {readFileSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {clickOn, findProgram, hideLayer, inBrowser, needing, openPanel, redPixels, require, search, settle, sinew, testBody, typeTime,
  withPage} from './support.mjs';

function run(name, scenario) {
  writeFileSync(`${name}.yaml`, `format: 1\n${scenario}`);
  sinew('run', `${name}.yaml`, '-o', name);
  return `${name}/index.html`;
}

const lift = run('lift', `body: ${testBody('robot')}
duration: 3
things: {red_ball: {at: [0.45, 1.25, 0.2], radius: 0.08}}
events: [{at: 0, touch: true}, {at: 2, hold: {effector: hand_r, mass: 20}}]`);
const small = {viewport: {width: 800, height: 500}};
const clock = (page) => page.inputValue('#clock');

test('a page starts calm, and says what is watched and why', inBrowser, () => withPage(run('gaze', `body: neck
duration: 3
things: {cup: {at: [0.4, 1.5, 0]}, bird: {at: [0.5, 1.8, 0.3], appears: 1.5, salience: 5}}
events: [{at: 0.2, attend: true}]`), async (page) => {
  assert.equal(await page.locator('[data-panel]:visible').count(), 0);
  assert.match(await page.textContent('#about'), /chooses what to watch/);
  await typeTime(page, '2,5');
  assert.equal(await page.textContent('#caption'), 'Watching the bird, which has just appeared');
  assert.deepEqual(await page.locator('#labels div:visible').allTextContents(), ['cup', 'bird']);
  assert.equal(await page.textContent('#labels .strong'), 'bird');
  await openPanel(page, 'timeline');
  await page.click('.lane >> text=cup');
  await settle(page);
  assert.match(await page.textContent('#caption'), /^Watching the cup/);
  await typeTime(page, '1:30');
  assert.match(await page.textContent('#notice'), /from 0.00 to 3.00 s/);
}, small));

test('parts are found by their common names', inBrowser, () => {
  sinew('show', 'arm', '-o', 'arm.html');
  return withPage('arm.html', async (page) => {
    for (const [words, name] of [['Anterior Deltoid', 'deltoid_clavicular_r'], ['delts post', 'deltoid_spinal_r'], ['collar', 'clavicle_r'],
      ['elbow', 'elbow_flexion_r']]) {
      await search(page, words);
      assert.equal(await page.textContent('#picked-name'), name);
    }
    await search(page, 'soleus');
    assert.match(await page.textContent('#parts'), /Nothing here/);
  }, {flags: ['--disable-3d-apis']});
});

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return readFileSync(await download.path());
}

// Two strides a leg of sines, in which the left leg is half a stride late.
function analyseWalk() {
  const leg = (phase) => [20 * Math.cos(phase), 30 - 30 * Math.cos(phase - 0.3), 5 * Math.sin(phase)];
  const rows = Array.from({length: 190}, (_, i) => [i / 50, ...leg(2 * Math.PI * i / 60), ...leg(2 * Math.PI * i / 60 + Math.PI)]);
  const names = ['r', 'l'].flatMap((side) => [`hip_flexion_${side}`, `knee_flexion_${side}`, `ankle_dorsiflexion_${side}`]);
  writeFileSync('walk.csv', [['time', ...names], ...rows].join('\n'));
  sinew('analyze', 'walker', 'walk.csv', '--angles', 'degrees', '-o', 'walk');
  return 'walk/index.html';
}

test('an analysed walk has its caveat, its gait cycle, and the curves that are chosen, which can be saved', inBrowser, () => withPage(analyseWalk(), async (page) => {
  assert.match(await page.textContent('#caveats'), /No ground forces/);
  assert.ok(await page.isVisible('#no-webgl'));
  await typeTime(page, 1.2);
  await search(page, 'right hip flexion');
  assert.match(await page.textContent('#plots figure'), /^Angle \(°\).*right hip flexion 20\.0/);
  const table = String(await saved(page, page.locator('#plots figure:has-text("Moment") >> text=CSV'))).trim().split('\n');
  const [header, ...rows] = readFileSync('walk/inverse_dynamics.sto', 'utf8').split('endheader\n')[1].trim().split('\n').map((row) => row.split('\t'));
  assert.equal(table[0], '"time (s)","right hip flexion: Moment (N·m)"');
  assert.ok(Math.abs(table[61].split(',')[1] - rows[60][header.indexOf('hip_flexion_r_moment')]) < 1e-3);
  await search(page, 'soleus');
  for (const box of (await page.locator('#parts input').all()).slice(1, 3)) await box.check();
  assert.equal((await page.textContent('#plots figure')).match(/soleus/g).length, 3);
  assert.equal((await saved(page, page.locator('#plots >> text=PNG').first())).toString('latin1', 1, 4), 'PNG');
  await openPanel(page, 'strides');
  const hip = String(await saved(page, page.locator('#strides >> text=CSV').first())).trim().split('\n').map((row) => row.split(','));
  assert.match(String(hip[0]), /right.*left.*people/);
  for (const leg of [1, 2]) assert.ok(hip[1][leg] > 18 && hip[26][leg] < -18);
}, {flags: ['--disable-3d-apis']}));

test('a plot shows the whole run, and a drag to its edge stops there', inBrowser, () => withPage(lift, async (page) => {
  await openPanel(page, 'explore');
  const {x, y, width} = await page.locator('.u-over').first().boundingBox();
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.down();
  for (const [share, time] of [[0.9, 2.7], [-0.3, 0], [0.25, 0.75]]) {
    await page.mouse.move(x + share * width, y + 20);
    await settle(page);
    assert.ok(Math.abs(await clock(page) - time) < 0.03);
  }
}, small));

test('a click names the dumbbell, and the keyboard orbits, zooms, picks and plays', inBrowser, () => withPage(lift, async (page) => {
  await page.locator('#scrub').fill('2.5');
  const first = String(await redPixels(page));
  await page.focus('#view');
  for (const key of ['ArrowLeft', '+']) {
    await page.keyboard.press(key);
    assert.notEqual(String(await redPixels(page)), first);
    await page.keyboard.press('r');
    assert.equal(String(await redPixels(page)), first);
  }
  await clickOn(page, 'b < 90 && b > r + 4');
  assert.match(await page.textContent('#picked'), /dumbbell in the right hand.*20 kg/);
  await page.keyboard.press(']');
  assert.doesNotMatch(await page.textContent('#picked-title'), /dumbbell/);
  for (const control of ['#scrub', '[aria-controls=options]', '[name=bones]', '#clock']) {
    await page.click(control);
    await page.keyboard.press('Space');
    assert.equal(await page.textContent('#play'), 'Pause');
    await page.keyboard.press('Space');
    assert.equal(await page.textContent('#play'), 'Play');
  }
  assert.ok(await page.isVisible('#options') && !await page.isChecked('[name=bones]'));
}, small));

test('the switches match the picture after Back, and a narrower window keeps the body in view', inBrowser, () => withPage(lift, async (page) => {
  await hideLayer(page, 'muscles');
  await page.goto('data:text/html,elsewhere');
  await page.goBack();
  assert.equal((await redPixels(page)).length > 0, await page.isChecked('[name=muscles]'));
  await page.reload();
  await page.setViewportSize({width: 240, height: 700});
  await settle(page);
  const drawn = (await redPixels(page, 'r + g + b < 690')).map(([x]) => x);
  assert.ok(drawn.length > 100);
  assert.deepEqual(drawn.filter((x) => x === 0 || x === 239), []);
}, small));

test('on a phone the slider is wide, and a swipe over a plot scrolls', inBrowser, () => withPage(lift, async (page) => {
  await openPanel(page, 'explore');
  assert.ok((await page.locator('#scrub').boundingBox()).width > 300);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const plot = page.locator('.u-over').first();
  await plot.scrollIntoViewIfNeeded();
  const {x, y} = await plot.boundingBox();
  const before = await page.evaluate(() => scrollY);
  const device = await page.context().newCDPSession(page);
  for (let step = 0; step <= 6; step++) {
    await device.send('Input.dispatchTouchEvent', {type: step === 0 ? 'touchStart' : step < 6 ? 'touchMove' : 'touchEnd',
      touchPoints: step < 6 ? [{x: x + 150 + step, y: y + 40 - 25 * step}] : []});
  }
  await page.waitForFunction((top) => scrollY > top, before);
  assert.equal(await clock(page), '0.00');
}, {viewport: {width: 360, height: 640}, hasTouch: true, isMobile: true}));

test('a conversation has names, a turn and a legend', inBrowser, () => withPage(run('talk', `body: neck
duration: 1
agents: {ann: {at: [0, 0, -0.4], heading: -90}, bo: {at: [0, 0, 0.4], heading: 90}}
events: [{at: 0, speaker: ann}, {at: 0.5, speaker: bo}]`), async (page) => {
  await typeTime(page, 0.7);
  assert.deepEqual(await page.locator('#labels div:visible').allTextContents(), ['ann', 'bo is speaking']);
  assert.match(await page.locator('#ramp:visible').getAttribute('style'), /gradient/);
}, small));

test('someone who is followed stands out, with a word as they come and leave', inBrowser, () => {
  writeFileSync('people.csv', 'time,id,x,y\n0,</script><b>,0,0\n2,</script><b>,2.6,0\n0.5,b,2,1\n1.5,b,0.8,1\n');
  sinew('crowd', 'people.csv', '-o', 'people');
  return withPage('people/index.html', async (page) => {
    const orange = 'r > 150 && b < 40 && g > 0.45 * r';
    await openPanel(page, 'explore');
    assert.deepEqual(await page.locator('#parts button').allTextContents(), ['</script><b> person', 'b person']);
    assert.equal((await redPixels(page, orange)).length, 0);
    await search(page, 'b');
    assert.match(await page.textContent('#notice'), /0.52 s, when b comes/);
    assert.ok((await redPixels(page, orange)).length > 500);
    await typeTime(page, 1.9);
    assert.match(await page.textContent('#caption'), /^b left at 1.52 s/);
  }, small);
});

// Headless, it has WebGL only where there is a driver for that.
test('Firefox opens a page, and searches, plots and plays', needing('firefox-esr'), async () => {
  const browser = await require('puppeteer-core').launch({browser: 'firefox', executablePath: findProgram('firefox-esr'),
    extraPrefsFirefox: {'ui.prefersReducedMotion': 1}});
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    await page.setViewport(small.viewport);
    await page.goto(pathToFileURL(lift).href);
    const text = (id) => page.$eval(id, (element) => element.textContent);
    const draws = await page.$eval('#no-webgl', (message) => message.hidden);
    assert.ok(!draws || (await redPixels(page)).length > 100);
    await page.keyboard.press('/');
    await page.keyboard.type('ball\n');
    await page.waitForSelector('#plots .playhead:not([hidden])');
    assert.match(await text('#plots figure'), /red ball x 0\.45/);
    await page.click('[aria-controls=options]');
    await page.keyboard.press(' ');
    await page.waitForFunction(() => document.getElementById('clock').value > 0.2);
    assert.ok(await page.$eval('#options', (panel) => !panel.hidden));
    assert.deepEqual(errors, []);
    console.log(`Firefox ${draws ? 'draws the scene' : 'has no WebGL here, and the page says so'}`);
  } finally {
    await browser.close();
  }
});

test('a tank shows its fish, their muscles and their orders, and one can be followed', inBrowser, () => withPage(run('tank', `body: fish
duration: 2
water: {tank: [3, 1, 2]}
agents: {nemo: {at: [-1, 0, 0]}, "<b>eel</b>": {body: eel, at: [0, 0, 0.5]}}
events: [{at: 0, agent: nemo, swim: {speed: 0.5}}]`), async (page) => {
  await typeTime(page, '1');
  assert.match(await page.textContent('#caption'), /^nemo: swim at 0.5 m\/s/);
  assert.deepEqual(await page.locator('#labels div:visible').allTextContents(), ['nemo', '<b>eel</b>']);
  assert.equal(await page.locator('#legend').isVisible(), false);
  await hideLayer(page, 'skin');
  await settle(page);
  assert.equal(await page.locator('#legend').isVisible(), true);
  await search(page, 'nemo');
  assert.equal(await page.textContent('#labels .strong'), 'nemo');
}, small));
