// What Python put into the page, and how to look a moment up in it.

/** @typedef {[sprite: number, x: number, y: number, depth: number]} Prop */
/** @typedef {[x: number, y: number, width: number, height: number]} Area */
/** @typedef {[props: Prop[], asleep: boolean, step?: [x: number, y: number, sprite: number]]} Pose */
/** @typedef {{tick?: number, who?: string, tab?: string, event?: number, follow?: string}} Link */
/** @typedef {{who: string, heading: string, text: string, isThought: boolean, link: Link}} Bubble */
/** @typedef {[effect: string, x: number, y: number, label: string, place: string]} Thing */
/** @typedef {[tick: number, key: number | string, rank: number, cards: number[]]} Part */
/** @typedef {{cards: Card[], tabs: Record<string, Part[]>}} Mind */
/**
 * @typedef {{text?: string, heading?: string, note?: string, colour?: string, section?: boolean,
 *   current?: boolean, dim?: boolean, indent?: number, person?: string, link?: Link,
 *   bars?: [string, number, string][], tags?: [string, string][]}} Card
 */
/**
 * @typedef {{name: string, short: string, isExtra: boolean, ink: [light: string, dark: string],
 *   portrait: string, tabs: string[], poses: [number, Pose | null][],
 *   doings: [number, string][]}} Person
 */
/**
 * `pictures` are cut away and roofed, and then the lit windows of each.
 * @typedef {{name: string, area: Area, sign: [number, number], isPrivate: boolean,
 *   pictures: number[], rooms: Area[], furniture: Prop[],
 *   states: [tick: number, roofed: boolean, lit: boolean][]}} Place
 */
/**
 * @typedef {{name: string, matter: string, legend: [words: string, colour: string][],
 *   changes: [name: string, [tick: number, standing: number][]][],
 *   tellings: [tick: number, teller: string, hearer: string][]}} Lens
 */
/**
 * @typedef {{date: string, tickSeconds: number, first: number, last: number,
 *   pace: {speeds: [number, string][], usual: number, reading: number, lingersUpTo: number,
 *     skipping: number},
 *   size: [number, number], sprites: Area[], places: Place[], people: Person[], lamps: Prop[],
 *   litLamp: number, skies: [colour: string, dark: boolean][],
 *   lights: [night: string, lamp: string, glow: string], effects: Record<string, number[]>,
 *   things: [number, Thing | null][][], speech: [number, Bubble[]][],
 *   quiet: [tick: number, until: number | null][], talks: [tick: number, opener: string][],
 *   findings: [colour: string, Link][], lenses: Lens[],
 *   feed: [tick: number, group: number, Card][]}} Town
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function part(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** @param {string} id */
function unpack(id) {
  const text = atob(part(id, HTMLScriptElement).text);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

/** @type {Town} */
export const town = await unpack("data");
export const people = new Map(town.people.map((it) => [it.name, it]));

/**
 * @param {Person} person
 * @returns {Promise<Mind>}
 */
export const mindOf = (person) => unpack(`mind-${town.people.indexOf(person)}`);

/**
 * How many of a track's entries have begun by a tick.
 * @param {[number, ...unknown[]][]} track
 * @param {number} tick
 */
export function begun(track, tick) {
  let [low, high] = [0, track.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (track[middle][0] <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @template {[number, ...unknown[]]} T
 * @param {T[]} track
 * @param {number} tick
 * @returns {T | undefined}
 */
export const at = (track, tick) => track[begun(track, tick) - 1];

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
