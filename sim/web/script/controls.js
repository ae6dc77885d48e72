// The buttons and the keys.

import { comeClose, listen, map, pan, showAll, zoom } from "#/camera.js";
import { dayOf, HOUR, timeOf } from "#/clock.js";
import { clamp, part, town } from "#/data.js";
import { areaOf, overlap } from "#/labels.js";
import { search } from "#/panel.js";
import { figuresAt } from "#/scene.js";
import { follow, goTo, noteAddress, open, watch } from "#/watch.js";

const PAN_STEP = 60;
const FINGER = 12; // pixels by which a tap may miss
const moment = part("moment", HTMLInputElement);
const speed = part("speed", HTMLSelectElement);
const lens = part("lens", HTMLSelectElement);

/** @type {Record<string, () => void>} */
const BUTTONS = {
  play() {
    goTo(watch.tick < town.last ? watch.tick : town.first);
    watch.playing = !watch.playing;
    noteAddress();
  },
  previous: () => toTalk(town.talks.findLast(([tick]) => tick < watch.tick - 3)),
  next: () => toTalk(town.talks.find(([tick]) => tick > watch.tick)),
  closer: () => zoom(1.5),
  further: () => zoom(1 / 1.5),
  whole: showAll,
  close: () => watch.who && open({ who: "" }),
  follow() {
    follow(watch.following === watch.who ? "" : watch.who);
    if (watch.following) comeClose();
  },
  direct() {
    Object.assign(watch, { directing: !watch.directing, following: "" });
    if (watch.directing) comeClose();
  },
};

/** @type {Record<string, () => void>} */
const KEYS = {
  " ": BUTTONS.play,
  p: BUTTONS.previous,
  n: BUTTONS.next,
  "+": BUTTONS.closer,
  "=": BUTTONS.closer,
  "-": BUTTONS.further,
  t: BUTTONS.whole,
  escape: BUTTONS.close,
  f: BUTTONS.follow,
  c: BUTTONS.direct,
  ",": () => step(-1),
  ".": () => step(1),
  "[": () => choose(speed, Math.max(0, speed.selectedIndex - 1)),
  "]": () => choose(speed, Math.min(speed.length - 1, speed.selectedIndex + 1)),
  k: () => choose(lens, (lens.selectedIndex + 1) % lens.length),
  "/": () => search.focus(),
  arrowleft: () => look(-1, 0),
  arrowright: () => look(1, 0),
  arrowup: () => look(0, -1),
  arrowdown: () => look(0, 1),
};

export function setUpControls() {
  for (const [id, action] of Object.entries(BUTTONS)) part(id, HTMLButtonElement).onclick = action;
  speed.append(...town.pace.speeds.map(([value, words]) => new Option(words, String(value))));
  speed.value = String(watch.speed);
  speed.onchange = () => Object.assign(watch, { speed: Number(speed.value) });
  lens.append(...town.lenses.map(({ name }) => new Option(name, name)));
  lens.hidden = !town.lenses.length;
  lens.onchange = () => {
    watch.lens = lens.value;
    noteAddress();
  };
  Object.assign(moment, { min: town.first, max: town.last, onchange: noteAddress });
  moment.oninput = () => goTo(moment.valueAsNumber);
  moment.onkeydown = (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    step((way * HOUR) / 60);
  };
  listen(inspectAt);
  addEventListener("keydown", onKey);
}

/** Make the controls show what is so. */
export function drawControls() {
  const [time, day] = [timeOf(watch.tick), dayOf(watch.tick)];
  for (const [id, text] of [
    ["time", time],
    ["date", day],
    ["play", watch.playing ? "Pause" : "Play"],
  ]) {
    const it = part(id, HTMLElement);
    if (it.textContent !== text) it.textContent = text;
  }
  Object.assign(moment, { value: Math.floor(watch.tick), ariaValueText: `${day} ${time}` });
  if (lens.value !== watch.lens && town.lenses.some((it) => it.name === watch.lens))
    lens.value = watch.lens;
  else if (!watch.lens && lens.value) lens.value = "";
  part("direct", HTMLElement).ariaPressed = String(watch.directing);
  part("follow", HTMLElement).ariaPressed = String(watch.following === watch.who);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [key, target] = [event.key.toLowerCase(), event.target];
  if (target === search && key === "escape") return map.focus();
  const isOnTheMap = target === map || target === document.body;
  const isTheirOwn =
    target === search ||
    target instanceof HTMLSelectElement ||
    (key === " " && target instanceof HTMLButtonElement) ||
    (key.startsWith("arrow") && !isOnTheMap);
  if (isTheirOwn || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, key))
    return;
  event.preventDefault();
  KEYS[key]();
}

/** @param {[number, string] | undefined} talk */
function toTalk(talk) {
  if (!talk) return;
  open({ tick: talk[0], follow: talk[1] });
  watch.playing = true;
}

/** @param {number} ticks */
function step(ticks) {
  watch.playing = false;
  goTo(clamp(Math.floor(watch.tick) + ticks, town.first, town.last));
}

/** @type {(across: number, down: number) => void} */
function look(across, down) {
  follow("");
  pan(across * PAN_STEP, down * PAN_STEP);
}

/** @type {(select: HTMLSelectElement, index: number) => void} */
function choose(select, index) {
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change"));
}

/** @type {(x: number, y: number) => void} */
function inspectAt(x, y) {
  const figures = [...figuresAt(watch.tick).values()]
    .filter((it) => it.person.tabs.length)
    .sort((one, other) => other.y - one.y);
  for (const slack of [0, FINGER]) {
    const hit = figures.find((it) =>
      overlap(areaOf(it), [x - slack, y - slack, 2 * slack + 1, 2 * slack + 1]),
    );
    if (hit) return open({ who: hit.person.name });
  }
}
