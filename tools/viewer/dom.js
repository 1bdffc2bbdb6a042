// The page's elements. Names from the user's files are only ever set as text.

const NOTICE_TIME = 5000; // ms
let noticeTimer = 0;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** One that the browser does not fill in. @param {Partial<Omit<HTMLInputElement, 'autocomplete'>>} properties */
export function input(properties) {
  return Object.assign(document.createElement('input'), {autocomplete: 'off'}, properties);
}

/** Leaves the element alone if it says that already. @param {Element} holder @param {string} text */
export function setText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

/** Says something over the scene, for some seconds. @param {string} text */
export function notify(text) {
  element('notice').textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element('notice').textContent = ''), NOTICE_TIME);
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), NOTICE_TIME);
}

/** "knee_angle_r" as "right knee angle". @param {string} name */
export function spoken(name) {
  return name.replace(/^(.+)_r$/, 'right $1').replace(/^(.+)_l$/, 'left $1').replaceAll('_', ' ');
}

/** An array that tools/scene/page.c wrote, which may be missing. @param {string} id @param {Document} source */
export function bytes(id, source = document) {
  const text = atob(source.getElementById(id)?.textContent ?? '');
  const array = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) array[i] = text.charCodeAt(i);
  return array.buffer;
}

/** @param {Document} source */
export function description(source = document) {
  return JSON.parse(source.getElementById('description')?.textContent ?? '');
}
