// The page in real Chromium, the glTF under the Khronos validator, and `sinew render`.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {readFileSync, statSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {clickOn, folder, hideLayer, inBrowser, openPanel, redPixels, require, sinew, testBody, withPage} from './support.mjs';

const {validateBytes} = require('gltf-validator');
const {Matrix4, Quaternion, Vector3} = await import('../../tools/viewer/node_modules/three/build/three.module.js');

writeFileSync('turn.yaml', `format: 1
body: neck
duration: 1.5
things: {ball: {at: [0.5, 1.7, 0], appears: 0.5}}
events: [{at: 0, head: {yaw: 45}}, {at: 1, push: {force: [0, 0, 20], for: 0.1}}]`);
sinew('run', 'turn.yaml', '-o', 'turn', '--bvh');

writeFileSync('lift.yaml', `format: 1
body: ${testBody('robot')}
duration: 3
things: {ball: {at: [0.45, 1.25, 0.2], radius: 0.08}}
events: [{at: 0, touch: true}, {at: 2.5, hold: {effector: hand_r, mass: 5}}]`);
sinew('run', 'lift.yaml', '-o', 'lift');

writeFileSync('flex.yaml', `format: 1
body: ${testBody('limb')}
duration: 1
tissue: {tets: 1500, obj: true}
events: [{at: 0, tone: 0.8, pose: {elbow: 90}, over: 0.8}]`);
sinew('run', 'flex.yaml', '-o', 'flex');

test('the page draws, scrubs, switches layers, plays and names a muscle', inBrowser, () => withPage('turn/index.html', async (page) => {
  const atRest = await redPixels(page);
  assert.ok(atRest.length > 1000);
  await page.locator('#scrub').fill('1.05');
  assert.notDeepEqual(await redPixels(page), atRest);
  await clickOn(page);
  const muscles = JSON.parse(sinew('info', 'neck', '--json')).muscle_names;
  assert.ok(muscles.includes(await page.textContent('#picked-name')));
  assert.match(await page.textContent('#picked-figures'), /force [\d.]+ N.*length [\d.]+ mm/);
  await hideLayer(page, 'muscles');
  assert.equal((await redPixels(page)).length, 0);
  await page.click('#play');
  await page.waitForFunction(() => document.getElementById('clock').value !== '1.05');
}));

test('a thing glows while it is touched', inBrowser, () => withPage('lift/index.html', async (page) => {
  const [{at}] = JSON.parse(readFileSync('lift/summary.json', 'utf8')).touches;
  await hideLayer(page, 'muscles');
  for (const [time, glows] of [[at - 0.1, false], [at + 0.1, true], [2.9, false]]) {
    await page.locator('#scrub').fill(String(Number(time.toFixed(2))));
    assert.equal((await redPixels(page)).length > 300, glows);
  }
}));

test('a glTF with a dumbbell is valid', async () => {
  const {issues} = await validateBytes(new Uint8Array(readFileSync('lift/scene.glb')));
  assert.deepEqual(issues.messages.filter(({severity}) => severity < 2), []);
});

test('the skin moves, can be seen through, shows strain, and lets a click reach a muscle', inBrowser, () => withPage('flex/index.html', async (page) => {
  await hideLayer(page, 'bones');
  const skin = () => redPixels(page, 'r > 1.2 * g');
  const atRest = await skin();
  await page.locator('#scrub').fill('0.9');
  const plain = await skin();
  assert.ok(atRest.length > 3000 && String(plain) !== String(atRest));
  await page.selectOption('#look', 'strain');
  await page.waitForSelector('#strain-legend:visible');
  assert.notDeepEqual(await skin(), plain);
  await page.selectOption('#look', 'see-through');
  const withMuscles = await redPixels(page);
  await clickOn(page);
  assert.match(await page.textContent('#picked-name'), /^(flexor|extensor)$/);
  await hideLayer(page, 'muscles');
  assert.ok((await redPixels(page)).length < withMuscles.length / 2);
}));

// A glTF's description, and a reader of its accessors.
function openGltf(path) {
  const file = readFileSync(path);
  const length = file.readUInt32LE(12);
  const gltf = JSON.parse(file.toString('utf8', 20, 20 + length));
  const read = (accessor, Type = Float32Array) => {
    const {byteOffset, byteLength} = gltf.bufferViews[gltf.accessors[accessor].bufferView];
    return new Type(new Uint8Array(file.subarray(28 + length + byteOffset).subarray(0, byteLength)).buffer);
  };
  return {gltf, read};
}

test('the glTF with a skin is valid, and its skin ends as the last OBJ frame does', async () => {
  const {issues} = await validateBytes(new Uint8Array(readFileSync('flex/scene.glb')));
  assert.deepEqual(issues.messages.filter(({severity}) => severity < 2), []);
  const {gltf, read} = openGltf('flex/scene.glb');
  const node = gltf.nodes.find(({name}) => name === 'skin');
  const {weights, primitives: [{attributes, targets}]} = gltf.meshes[node.mesh];
  node.weights = weights;
  const [{channels, samplers}] = gltf.animations;
  for (const {target: {node, path}, sampler} of channels) {
    gltf.nodes[node][path] = [...read(samplers[sampler].output).slice(-gltf.nodes[node][path].length)];
  }
  assert.ok(node.weights.every((weight) => weight >= 0 && weight <= 1)); // as Blender needs
  const world = (n) => n < 0 ? new Matrix4() : world(gltf.nodes.findIndex(({children}) => children?.includes(n))).multiply(
    new Matrix4().compose(new Vector3(...gltf.nodes[n].translation), new Quaternion(...gltf.nodes[n].rotation), new Vector3(1, 1, 1)));
  const [{joints, inverseBindMatrices}] = gltf.skins;
  const moves = joints.map((n, i) => world(n).multiply(new Matrix4().fromArray(read(inverseBindMatrices), 16 * i)));
  const [bound, bones, shares] = [read(attributes.POSITION), read(attributes.JOINTS_0, Uint16Array), read(attributes.WEIGHTS_0)];
  const offsets = targets.map(({POSITION}) => read(POSITION));
  const lines = readFileSync('flex/skin/00030.obj', 'utf8').match(/^v .*/gm);
  assert.equal(3 * lines.length, bound.length);
  lines.forEach((line, v) => {
    const point = new Vector3().fromArray(bound, 3 * v);
    offsets.forEach((offset, k) => point.addScaledVector(new Vector3().fromArray(offset, 3 * v), node.weights[k]));
    const miss = new Vector3(...line.split(' ').slice(1).map(Number));
    for (let i = 4 * v; i < 4 * v + 4; i++) miss.addScaledVector(point.clone().applyMatrix4(moves[bones[i]]), -shares[i]);
    assert.ok(miss.length() < 3e-4);
  });
});

test('render chooses the look of the skin, and refuses one that a page lacks', inBrowser, () => {
  const pictures = ['plain', 'strain'].map((look) => {
    sinew('render', 'flex', '--at', '1', '--skin', look, '--width', '200', '--height', '120');
    return readFileSync('flex/picture.png');
  });
  assert.ok(!pictures[0].equals(pictures[1]));
  assert.throws(() => sinew('render', 'lift', '--skin', 'strain'), /sinew skin/);
});

test('names stay text', inBrowser, () => {
  const name = '</script><img src=x onerror=console.log(1)><!--';
  writeFileSync('odd.yaml', `format: 1
name: "${name}"
bones: {"</script>": {mass: 1, centre_of_mass: [0, 0.1, 0]}}
muscles: {"${name}": {force: 900, fibre_length: 0.1, path: [[ground, 0.2, 0, 0], ["</script>", 0.2, 0.2, 0]]}}`);
  sinew('show', 'odd.yaml', '-o', 'odd.html');
  return withPage('odd.html', async (page) => {
    await clickOn(page);
    assert.equal(await page.textContent('#picked-name'), name);
    assert.equal(await page.textContent('#title'), name);
  });
});

function lastHeadPosition() {
  return new Vector3(...readFileSync('turn/effectors.csv', 'utf8').trim().split('\n').at(-1).split(',').slice(1, 4).map(Number));
}
const HEAD_POINT = [0.017, 0.048, 0];

test('the glTF is valid, and its hierarchy ends where the run did', async () => {
  const {issues} = await validateBytes(new Uint8Array(readFileSync('turn/scene.glb')));
  assert.deepEqual(issues.messages.filter(({severity}) => severity < 2), []);
  const {gltf, read} = openGltf('turn/scene.glb');
  const [{channels, samplers}] = gltf.animations;
  for (const {target: {node, path}, sampler} of channels) {
    gltf.nodes[node][path] = read(samplers[sampler].output).slice(-gltf.nodes[node][path].length);
  }
  const point = new Vector3(...HEAD_POINT);
  for (let n = gltf.nodes.findIndex(({name}) => name === 'skull'); n >= 0; n = gltf.nodes.findIndex(({children}) => children?.includes(n))) {
    point.applyQuaternion(new Quaternion(...gltf.nodes[n].rotation)).add(new Vector3(...gltf.nodes[n].translation));
  }
  assert.ok(point.distanceTo(lastHeadPosition()) < 1e-5);
  assert.ok(gltf.nodes.some(({name, skin}) => name === 'sternomastoid_l' && skin === 0));
});

test('the BVH ends where the run did, in three.js', async () => {
  const {BVHLoader} = await import('../../tools/viewer/node_modules/three/examples/jsm/loaders/BVHLoader.js');
  const {skeleton, clip} = new BVHLoader().parse(readFileSync('turn/motion.bvh', 'utf8'));
  for (const track of clip.tracks) {
    const [name, property] = track.name.split('.');
    skeleton.getBoneByName(name)[property].fromArray(track.values.slice(-track.getValueSize()));
  }
  skeleton.bones[0].updateMatrixWorld();
  const head = skeleton.getBoneByName('skull').localToWorld(new Vector3(...HEAD_POINT));
  assert.ok(head.distanceTo(lastHeadPosition()) < 1e-4);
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

test('a weakened muscle turns violet, and is plotted', inBrowser, async () => {
  writeFileSync('weak.yaml', `format: 1
body: ${testBody('limb')}
duration: 0.2
control: none
events: [{at: 0.1, conditions: {all: {strength: 0.2}}}]`);
  sinew('run', 'weak.yaml', '-o', 'weak');
  await withPage('weak/index.html', async (page) => {
    await openPanel(page, 'explore');
    assert.match(await page.textContent('#plots'), /Capacity.*all muscles/);
    const healthy = (await redPixels(page)).length;
    await page.locator('#scrub').evaluate((scrub) => {
      scrub.value = scrub.max;
      scrub.dispatchEvent(new Event('input'));
    });
    assert.ok((await redPixels(page)).length < healthy / 2);
  });
});

writeFileSync('people.csv', 'time,id,x,y\n0,</script><b>,0,0\n2,</script><b>,2.6,0\n0.5,b,2,1\n1.5,b,0.8,1\n');
sinew('crowd', 'people.csv', '-o', 'people');

test('a crowd\'s glTF is valid, and its people come and go', async () => {
  const file = readFileSync('people/scene.glb');
  const {issues} = await validateBytes(new Uint8Array(file));
  assert.deepEqual(issues.messages.filter(({severity}) => severity < 2), []);
  const {nodes, scenes} = JSON.parse(file.subarray(20, 20 + file.readUInt32LE(12)));
  assert.deepEqual(scenes[0].nodes.map((node) => [nodes[node].name, Boolean(nodes[node].scale)]), [['</script><b>', false], ['b', true]]);
});

test('render shows a crowd\'s people move', inBrowser, () => withPage('people/index.html', async (page) => {
  assert.match(await page.textContent('#about'), /2 people.*kinematic/);
  const [before, after] = await page.evaluate(() => [0, 1].map((time) => window.sinew.picture(time, {width: 80, height: 60, zoom: 1, hide: []})));
  assert.notEqual(before, after);
}));

test('a tank\'s glTF is valid, with a skin for each swimmer, and render can follow one', inBrowser, async () => {
  writeFileSync('tank.yaml', `format: 1\nbody: fish\nduration: 1\nwater: {tank: [3, 1, 2]}\nfood: {count: 1}
agents: {school: {count: 2, habits: {eats: food}}, eel: {body: eel, at: [0, 0, 0.7]}}`);
  sinew('run', 'tank.yaml', '-o', 'tank');
  const file = readFileSync('tank/scene.glb');
  const {issues} = await validateBytes(new Uint8Array(file));
  assert.deepEqual(issues.messages.filter(({severity}) => severity < 2), []);
  const {skins} = JSON.parse(file.subarray(20, 20 + file.readUInt32LE(12)));
  assert.deepEqual(skins.map(({name, joints}) => [name, joints.length]), [['school_1', 11], ['school_2', 11], ['eel', 14]]);
  await withPage('tank/index.html', async (page) => {
    const [whole, close] = await page.evaluate(() => [undefined, 'eel'].map((follow) => window.sinew.picture(0.5, {width: 80, height: 60, zoom: 1, hide: [], follow})));
    assert.notEqual(whole, close);
  });
});
