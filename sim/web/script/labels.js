// The words over the map: speech, names, states and signs. One with no room is left out.

import { camera, toScreen } from "#/camera.js";
import { anchor, element } from "#/cards.js";
import { at, clamp, part, people, town } from "#/data.js";
import { isInView, pen, thingsAt } from "#/scene.js";
import { watch } from "#/watch.js";

/** @import { Area, Bubble } from "#/data.js" */
/** @import { Figure } from "#/scene.js" */

const layer = part("bubbles", HTMLElement);
/** @type {{bubble: Bubble, node: HTMLElement, size: [number, number], spot: number}[]} */
let bubbles = [];
/** @type {Bubble[] | undefined} */
let speech;
let madeFor = 0; // the map's width
/** @type {Area[]} */
let taken = [];

/** @type {(figure: Figure) => Area} */
export function areaOf({ x, y, props }) {
  const [, , width, height] = town.sprites[props[props.length - 1][0]];
  return [...toScreen(x - width / 2, y - height), width * camera.scale, height * camera.scale];
}

/** @type {(one: Area, other: Area) => boolean} */
export const overlap = ([x, y, width, height], [left, top, across, down]) =>
  x < left + across && left < x + width && y < top + down && top < y + height;

/**
 * Returns whether any speech is on screen.
 * @type {(figures: Map<string, Figure>, plates: Area[]) => boolean}
 */
export function drawLabels(figures, plates) {
  const shown = [...figures.values()].filter((it) =>
    overlap(areaOf(it), [0, 0, camera.width, camera.height]),
  );
  const areas = new Map(shown.map((it) => [it.person.name, areaOf(it)]));
  taken = [...plates];
  const isReading = placeBubbles(areas);
  taken.push(...areas.values());
  for (const [, x, y, label] of thingsAt(watch.tick))
    if (label) tag(label, [...toScreen(x, y), 0, 0], "#ff8577");
  const isChosen = (/** @type {Figure} */ it) => Number(it.person.name === watch.who);
  for (const figure of shown.sort((one, other) => isChosen(other) - isChosen(one))) {
    const { short, ink, isExtra } = figure.person;
    if (isChosen(figure) || !isExtra || camera.scale >= 2)
      tag(short, areaOf(figure), isChosen(figure) ? "#f2c14e" : ink[0]);
  }
  for (const { name, sign, isPrivate } of town.places.filter(isInView)) {
    const [x, y] = toScreen(...sign);
    if (!isPrivate || camera.scale >= 1) tag(name, [x, y - 18, 0, 0], "#fbe9c4", "#573626");
  }
  return isReading;
}

/** @param {Map<string, Area>} areas */
function placeBubbles(areas) {
  const now = at(town.speech, watch.tick)?.[1];
  if (now !== speech || madeFor !== camera.width) makeBubbles(now);
  const speakers = bubbles.map((it) => areas.get(it.bubble.who)).filter((it) => it !== undefined);
  taken.push(...speakers);
  for (const it of bubbles) {
    const figure = areas.get(it.bubble.who);
    const spots = figure ? spotsAround(figure, it.size) : [];
    // Where it stood comes first, so that it moves no more than it has to.
    const free = [it.spot, ...spots.keys()].filter((index) => spots[index] && isFree(spots[index]));
    const isClear = (/** @type {number} */ index) =>
      ![...areas.values()].some((area) => overlap(area, spots[index]));
    const spot = free.slice(0, 12).find(isClear) ?? free.at(0);
    it.node.style.visibility = spot === undefined ? "hidden" : "";
    if (spot === undefined || !figure) continue;
    it.spot = spot;
    it.node.style.translate = `${Math.round(spots[spot][0])}px ${Math.round(spots[spot][1])}px`;
    taken.push(spots[spot]);
    drawTail(spots[spot], figure);
  }
  return speakers.length > 0;
}

/** @param {Bubble[] | undefined} now */
function makeBubbles(now) {
  const nodes = (now ?? []).map((it) => {
    const heading = element("b", it.heading);
    heading.style.color = people.get(it.who)?.ink[1] ?? "";
    return anchor(
      it.link,
      it.isThought ? "bubble thought" : "bubble",
      heading,
      element("span", it.text),
    );
  });
  layer.replaceChildren(...nodes);
  bubbles = (now ?? []).map((bubble, index) => {
    const node = nodes[index];
    return { bubble, node, size: [node.offsetWidth, node.offsetHeight], spot: -1 };
  });
  bubbles.sort(
    (one, other) =>
      Number(other.bubble.who === watch.following) - Number(one.bubble.who === watch.following),
  );
  [speech, madeFor] = [now, camera.width];
}

const OFFSETS = Array.from({ length: 13 * 15 }, (_, index) => [
  ((index % 13) - 6) * 55,
  (Math.floor(index / 13) - 7) * 36,
]).sort(
  ([x, y], [across, down]) =>
    Math.hypot(x, y * (y > 0 ? 1.5 : 1)) - Math.hypot(across, down * (down > 0 ? 1.5 : 1)),
);

/** @type {(figure: Area, size: [number, number]) => Area[]} */
function spotsAround([x, y, width], [across, down]) {
  return OFFSETS.map(([right, lower]) => [
    clamp(x + (width - across) / 2 + right, 4, camera.width - across - 4),
    clamp(y - down - 12 + lower, 4, camera.height - down - 4),
    across,
    down,
  ]);
}

/** @param {Area} area */
const isFree = (area) => !taken.some((it) => overlap(it, area));

/** @type {(bubble: Area, figure: Area) => void} */
function drawTail([left, top, across, down], [x, y, width, height]) {
  const isAbove = top + down <= y;
  const side = left + across / 2 < x ? x : x + width;
  const tip = isAbove ? [x + width / 2, y] : [side, y + height / 3];
  const root = [
    clamp(tip[0], left + 16, left + across - 16),
    clamp(tip[1], top + 8, top + down - 8),
  ];
  const angle = Math.atan2(tip[1] - root[1], tip[0] - root[0]);
  pen.beginPath();
  pen.moveTo(root[0] + 6 * Math.sin(angle), root[1] - 6 * Math.cos(angle));
  pen.lineTo(tip[0], tip[1]);
  pen.lineTo(root[0] - 6 * Math.sin(angle), root[1] + 6 * Math.cos(angle));
  Object.assign(pen, { fillStyle: "#fffaf0", strokeStyle: "#17151f", lineWidth: 1 });
  pen.fill();
  pen.stroke();
}

/** @type {(text: string, beside: Area, ink: string, paper?: string) => void} */
function tag(text, [x, y, width, height], ink, paper = "#17151fd0") {
  Object.assign(pen, { font: "600 11px system-ui, sans-serif", textBaseline: "middle" });
  const short = text.length > 48 ? `${text.slice(0, 47)}…` : text;
  const across = pen.measureText(short).width + 10;
  /** @type {Area[]} */
  const spots = [
    [x + (width - across) / 2, y + height + 1, across, 16],
    [x + (width - across) / 2, y - 17, across, 16],
    [x + width + 1, y + height / 2 - 8, across, 16],
    [x - across - 1, y + height / 2 - 8, across, 16],
  ];
  const spot = spots.find(isFree);
  if (!spot) return;
  taken.push(spot);
  pen.beginPath();
  pen.roundRect(...spot, 5);
  pen.fillStyle = paper;
  pen.fill();
  pen.fillStyle = ink;
  pen.fillText(short, spot[0] + 5, spot[1] + 8.5);
}
