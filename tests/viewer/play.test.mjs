// `sinew play`: its guards, and its page.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync, writeFileSync} from 'node:fs';
import {request} from 'node:http';
import {connect} from 'node:net';
import {test} from 'node:test';
import {inBrowser, sinew, testBody, withPage} from './support.mjs';

async function withServer(use) {
  const server = spawn(process.env.SINEW, ['play', JSON.parse(testBody('robot'))]);
  const ended = once(server, 'exit');
  try {
    await use(new URL(String((await once(server.stdout, 'data'))[0]).trim()));
  } finally {
    server.kill('SIGINT');
  }
  assert.deepEqual(await ended, [0, null]);
}

// A path that starts with a slash has no token.
async function ask(address, path, {body, headers} = {}) {
  const sent = request({host: address.hostname, port: address.port, path: path.startsWith('/') ? path : address.pathname + path,
    method: body === undefined ? 'GET' : 'POST', headers});
  const [answer] = await once(sent.end(body), 'response');
  return {status: answer.statusCode, text: Buffer.concat(await answer.toArray()).toString()};
}

async function timeNow(address) {
  const {text} = await ask(address, 'frame');
  return Buffer.from(/id="times">([^<]*)/.exec(text)[1], 'base64').readFloatLE();
}

const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

async function goesOn(address) {
  await wait(400); // for the allowance
  for (const first = await timeNow(address); await timeNow(address) === first;) await wait(20);
}

test('it listens on loopback alone, and answers only its own page under its token', () => withServer(async (address) => {
  const port = Number(address.port).toString(16).toUpperCase().padStart(4, '0');
  const listeners = readFileSync('/proc/net/tcp', 'utf8').match(new RegExp(`\\w{8}(?=:${port} 00000000:0000 0A)`, 'g'));
  assert.deepEqual(listeners, ['0100007F']);
  assert.match(address.pathname, /^\/[0-9a-f]{32}\/$/);
  await withServer(async (other) => assert.notEqual(other.pathname, address.pathname));
  for (const [path, options, status] of [['frame', {headers: {Origin: address.origin}}, 200], ['frame', {headers: {Host: `localhost:${address.port}`}}, 200],
    ['/', {}, 404], ['/frame', {}, 404], [`/${'0'.repeat(32)}/frame`, {}, 404], ['../../etc/passwd', {}, 404], ['act', {}, 404],
    ['frame', {headers: {Host: `sinew.example:${address.port}`}}, 403], ['act', {body: '{tone: 1}', headers: {Origin: 'http://sinew.example'}}, 403],
    ['act', {body: '{tone: 1}', headers: {Origin: 'null'}}, 403], ['act', {body: ' '.repeat(3000)}, 413], ['act', {body: '{track: a.mot}'}, 400],
    ['act', {body: '\0\xff{'}, 400], ['start', {body: '{delay: 9}'}, 400], ['pause', {body: '[]'}, 400]]) {
    assert.equal((await ask(address, path, options)).status, status, `${path} ${JSON.stringify(options).slice(0, 80)}`);
  }
  assert.doesNotMatch((await ask(address, 'scenario.yaml')).text, /events|delay/);
  await goesOn(address);
}));

test('floods, nonsense and silent clients do not stop it', () => withServer(async (address) => {
  const start = `POST ${address.pathname}act HTTP/1.1\r\nHost: ${address.host}\r\n`;
  const sockets = ['', 'nonsense\r\n\r\n', `${start}Content-Length: 100\r\n\r\n{`, `GET /${'a'.repeat(100000)}`,
    `${start}Transfer-Encoding: chunked\r\n\r\n${`400\r\n${'x'.repeat(1024)}\r\n`.repeat(50)}`].map((text) => {
    const socket = connect(address.port, address.hostname).on('error', () => {}).resume();
    socket.write(text);
    return socket;
  });
  await goesOn(address);
  const statuses = await Promise.all(Array.from({length: 20}, async () => (await ask(address, '')).status));
  assert.ok(statuses.includes(200) && statuses.includes(429));
  await goesOn(address);
  for (const socket of sockets) socket.destroy();
}));

test('a player drags a hand, sets sliders and the delay, and saves a scenario that runs', inBrowser, () => withServer((address) => withPage(address.href, async (page) => {
  const played = async (pattern) => {
    while (!pattern.test((await ask(address, 'scenario.yaml')).text)) await wait(150);
  };
  await page.locator('[name=Delay]').fill('30');
  await page.waitForSelector('#notice:has-text("30 ms")');
  await page.locator('[name=Tone]').fill('0.5');
  await page.click('#steer >> text=Left');
  await page.locator('[name=Strength]').fill('80');
  await played(/strength: 0.8/);
  await page.reload();
  assert.equal(await page.inputValue('[name=Strength]'), '80');
  assert.equal(await page.inputValue('[name=Tone]'), '0.5');
  const {x, y, width} = await page.locator('#handles button:has-text("right hand")').boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x + 50, y - 50, {steps: 2});
  await page.mouse.up();
  await page.waitForSelector('#caption:has-text("Reaching")');
  await page.keyboard.press('Space');
  await page.waitForSelector('#play:text-is("Play")');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('text=Save as a scenario')]);
  const text = readFileSync(await download.path(), 'utf8');
  assert.match(text, /delay: 0.03[^]*tone: 0.5[^]*push:[^]*strength: 0.8[^]*reach:/);
  writeFileSync('played.yaml', text);
  sinew('run', 'played.yaml', '-o', 'played');
}, {viewport: {width: 800, height: 400}})));
