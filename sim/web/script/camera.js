// Which part of the town is in view, and moving it by mouse or by touch.

import { clamp, part, town } from "#/data.js";
import { follow } from "#/watch.js";

const CLOSE = 2;
const CLOSEST = 6;
const CLICK_SLACK = 6;
export const map = part("map", HTMLElement);

export const camera = {
  x: town.size[0] / 2,
  y: town.size[1] / 2,
  scale: CLOSE,
  width: map.clientWidth,
  height: map.clientHeight,
};

new ResizeObserver(() => {
  Object.assign(camera, { width: map.clientWidth, height: map.clientHeight });
}).observe(map);

/** @type {(x: number, y: number) => [number, number]} */
export const toScreen = (x, y) => [
  x * camera.scale + Math.round(camera.width / 2 - camera.x * camera.scale),
  y * camera.scale + Math.round(camera.height / 2 - camera.y * camera.scale),
];

/** @type {(across: number, down: number) => void} */
export function pan(across, down) {
  camera.x = clamp(camera.x + across / camera.scale, 0, town.size[0]);
  camera.y = clamp(camera.y + down / camera.scale, 0, town.size[1]);
}

const scaleForAll = () =>
  Math.min(camera.width / town.size[0], camera.height / town.size[1], CLOSE);

/**
 * What is at the point stays there.
 * @type {(factor: number, x?: number, y?: number) => void}
 */
export function zoom(factor, x = camera.width / 2, y = camera.height / 2) {
  const [across, down] = [x - camera.width / 2, y - camera.height / 2];
  pan(across, down);
  camera.scale = clamp(camera.scale * factor, scaleForAll(), CLOSEST);
  pan(-across, -down);
}

export function showAll() {
  follow("");
  Object.assign(camera, { x: town.size[0] / 2, y: town.size[1] / 2, scale: scaleForAll() });
}

export function comeClose() {
  camera.scale = Math.max(camera.scale, CLOSE);
}

/** @param {(x: number, y: number) => void} onClick */
export function listen(onClick) {
  const canvas = part("town", HTMLCanvasElement);
  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  let travelled = 0;
  canvas.onpointerdown = (event) => {
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    const was = pointers.get(pointerId);
    if (!was) return;
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - was[0], y - was[1]);
    if (other) {
      const before = Math.hypot(was[0] - other[0], was[1] - other[1]) || 1;
      zoom(Math.hypot(x - other[0], y - other[1]) / before, ...other);
    } else if (travelled > CLICK_SLACK) {
      follow("");
      pan(was[0] - x, was[1] - y);
    }
  };
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled <= CLICK_SLACK)
      onClick(event.offsetX, event.offsetY);
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  map.onwheel = (event) => {
    event.preventDefault();
    zoom(2 ** (-clamp(event.deltaY, -100, 100) / 250), event.clientX, event.clientY);
  };
}
