// Draw the town at one moment: ground, buildings, furniture, people, effects and light.

import { camera, toScreen } from "#/camera.js";
import { skyAt } from "#/clock.js";
import { at, part, town } from "#/data.js";

/** @import { Person, Place, Prop } from "#/data.js" */
/** @typedef {{person: Person, props: Prop[], x: number, y: number, asleep: boolean}} Figure */

const FRAMES_A_SECOND = 8; // of an effect
const LIGHT_GRAIN = 4; // pixels on the screen to one of the layer of light
const canvas = part("town", HTMLCanvasElement);
const [ground, sheet] = await Promise.all(
  ["ground", "sheet"].map(async (id) => {
    const image = part(id, HTMLImageElement);
    await image.decode();
    return createImageBitmap(image);
  }),
);
export const pen = penOf(canvas);
const light = penOf(document.createElement("canvas"));

/** @param {HTMLCanvasElement} surface */
export function penOf(surface) {
  return /** @type {CanvasRenderingContext2D} */ (surface.getContext("2d", { alpha: false }));
}

/**
 * Make a canvas this large, with `density` pixels to each that is drawn.
 * @type {(to: CanvasRenderingContext2D, width: number, height: number, density: number) => void}
 */
export function fit(to, width, height, density) {
  const [across, down] = [Math.ceil(width * density), Math.ceil(height * density)];
  if (to.canvas.width !== across || to.canvas.height !== down)
    Object.assign(to.canvas, { width: across, height: down });
  to.setTransform(density, 0, 0, density, 0, 0);
}

/** @param {number} tick */
export function figuresAt(tick) {
  /** @type {Map<string, Figure>} */
  const figures = new Map();
  for (const person of town.people) {
    const pose = at(person.poses, tick)?.[1];
    if (!pose) continue;
    const [across, down, stride] = pose[2] ?? [0, 0, undefined];
    const along = tick % 1;
    /** @type {Prop[]} */
    const props = pose[0].map(([it, x, y, depth]) => [
      it,
      x + across * along,
      y + down * along,
      depth + down * along,
    ]);
    const body = props[props.length - 1];
    if (stride !== undefined && along >= 0.5) body[0] = stride;
    figures.set(person.name, { person, props, x: body[1], y: body[2], asleep: pose[1] });
  }
  return figures;
}

/** @type {(tick: number, figures: Figure[], seconds: number) => void} */
export function drawScene(tick, figures, seconds) {
  fit(pen, camera.width, camera.height, Math.min(2, devicePixelRatio));
  pen.fillStyle = "#3a7545";
  pen.fillRect(0, 0, camera.width, camera.height);
  pen.save();
  enterTown(pen);
  pen.imageSmoothingEnabled = camera.scale * devicePixelRatio < 1.5;
  pen.drawImage(ground, 0, 0, ...town.size);
  const places = town.places.filter(isInView).map((place) => {
    const [, roofed, lit] = at(place.states, tick) ?? place.states[0];
    return { place, roofed, lit };
  });
  for (const { place, roofed } of places) putBuilding(place, Number(roofed));
  const open = places.filter((it) => !it.roofed).map((it) => it.place);
  const props = [
    ...town.lamps,
    ...open.flatMap((it) => it.furniture),
    ...figures.flatMap((it) => it.props),
  ];
  for (const [sprite, x, y] of props.sort((one, other) => one[3] - other[3])) put(sprite, x, y);

  const [sky, isDark] = skyAt(tick);
  if (sky !== "#ffffff") drawLight(sky, isDark, places, figures);
  for (const { place, roofed, lit } of isDark ? places : [])
    if (lit) putBuilding(place, 2 + Number(roofed));
  for (const [, x, y] of isDark ? town.lamps : []) put(town.litLamp, x, y - 13);

  /** @type {(effect: string, x: number, y: number) => void} */
  const putEffect = (effect, x, y) => {
    const frames = town.effects[effect];
    put(frames[Math.floor(seconds * FRAMES_A_SECOND) % frames.length], x, y);
  };
  for (const [effect, x, y, , place] of thingsAt(tick))
    if (open.some((it) => it.name === place)) putEffect(effect, x, y);
  for (const { x, y, asleep } of figures) if (asleep) putEffect("snores", x, y + 16);
  pen.restore();
}

/** @param {number} tick */
export const thingsAt = (tick) =>
  town.things.map((it) => at(it, tick)?.[1]).filter((it) => it != null);

/** @param {Place} place */
export function isInView({ area: [x, y, width, height] }) {
  const [[left, top], [right, bottom]] = [toScreen(x, y - 32), toScreen(x + width, y + height)];
  return right > 0 && bottom > 0 && left < camera.width && top < camera.height;
}

/** @param {CanvasRenderingContext2D} to */
function enterTown(to) {
  to.transform(camera.scale, 0, 0, camera.scale, ...toScreen(0, 0));
}

/** @type {(sprite: number, x: number, y: number) => void} */
function put(sprite, x, y) {
  const [left, top, width, height] = town.sprites[sprite];
  pen.drawImage(sheet, left, top, width, height, x - (width >> 1), y - height, width, height);
}

/** @type {(place: Place, picture: number) => void} */
function putBuilding({ pictures, area: [x, y, width, height] }, picture) {
  if (pictures.length) put(pictures[picture], x + width / 2, y + height);
}

/** @type {(sky: string, isDark: boolean, places: {place: Place, roofed: boolean, lit: boolean}[], figures: Figure[]) => void} */
function drawLight(sky, isDark, places, figures) {
  fit(light, camera.width, camera.height, 1 / LIGHT_GRAIN);
  light.globalCompositeOperation = "source-over";
  light.fillStyle = sky;
  light.fillRect(0, 0, camera.width + LIGHT_GRAIN, camera.height + LIGHT_GRAIN);
  enterTown(light);
  light.globalCompositeOperation = "lighten";
  for (const { place, roofed, lit } of places) {
    light.fillStyle = town.lights[Number(lit)];
    for (const room of roofed ? [] : place.rooms) light.fillRect(...room);
  }
  light.globalCompositeOperation = "lighter";
  for (const [, x, y] of isDark ? town.lamps : []) glow(x, y - 8, 52);
  for (const { x, y, asleep } of isDark ? figures : []) if (!asleep) glow(x, y - 10, 20);
  pen.save();
  pen.resetTransform();
  pen.imageSmoothingEnabled = true;
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(light.canvas, 0, 0, canvas.width, canvas.height);
  pen.restore();
}

/** @type {(x: number, y: number, radius: number) => void} */
function glow(x, y, radius) {
  const falloff = light.createRadialGradient(x, y, 0, x, y, radius);
  falloff.addColorStop(0, town.lights[2]);
  falloff.addColorStop(1, "#000");
  light.fillStyle = falloff;
  light.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}
