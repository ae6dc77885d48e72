// What is being looked at. Every jump is a step in the browser's history, so Back undoes it.

import { stamp, tickOf } from "#/clock.js";
import { at, clamp, people, town } from "#/data.js";

/** @import { Link } from "#/data.js" */

export const watch = {
  tick: town.first,
  playing: false,
  speed: town.pace.usual,
  who: "", // is inspected
  tab: "",
  event: 0, // is explained, if not the latest
  lens: "",
  following: "",
  directing: true, // the camera goes to whoever talks
  jumps: 0,
};

/** @param {Link} link */
export function addressOf(link) {
  const who = link.who ?? watch.who;
  const keys = {
    at: stamp(link.tick ?? watch.tick),
    who,
    tab: link.tab ?? (Boolean(who) === Boolean(watch.who) ? watch.tab : ""),
    event: String(link.event || ""),
    follow: link.follow ?? "",
    lens: watch.lens,
  };
  const given = Object.entries(keys).filter(([, value]) => value);
  return `#${new URLSearchParams(given).toString().replaceAll("%3A", ":")}`;
}

/** So that the address names what is on screen. */
export function noteAddress() {
  history.replaceState(null, "", location.href.split("#")[0] + addressOf({ event: watch.event }));
}

/** @param {Link} link */
export function open(link) {
  const [address, wasPlaying] = [addressOf(link), watch.playing];
  noteAddress();
  history.pushState(null, "", location.href.split("#")[0] + address);
  const tick = watch.tick;
  readAddress();
  if (link.tick === undefined) Object.assign(watch, { tick, playing: wasPlaying });
}

export function readAddress() {
  const keys = new URLSearchParams(location.hash.slice(1));
  watch.tick = clamp(tickOf(keys.get("at") ?? "") ?? watch.tick, town.first, town.last);
  watch.who = residentCalled(keys.get("who") ?? "");
  watch.tab = keys.get("tab") ?? "";
  watch.event = Number(keys.get("event"));
  // A link from the report gives the minute, and its event the very tick.
  watch.tick = town.feed.find(([, , { link }]) => link?.event === watch.event)?.[0] ?? watch.tick;
  watch.lens = keys.get("lens") ?? "";
  const followed = keys.get("follow") || watch.who;
  if (people.has(followed)) Object.assign(watch, { following: followed, directing: false });
  watch.playing = false;
  watch.jumps++;
}

/** @param {number} tick */
export function goTo(tick) {
  Object.assign(watch, { tick: clamp(tick, town.first, town.last), event: 0 });
}

/** @param {string} name */
export function follow(name) {
  Object.assign(watch, { following: name, directing: false });
}

/**
 * It lingers over speech that is on screen, and races through the quiet hours.
 * @param {number} seconds
 * @param {boolean} isReading
 */
export function advance(seconds, isReading) {
  const { reading, lingersUpTo, skipping } = town.pace;
  const lingers = isReading && watch.speed <= lingersUpTo;
  const speed = lingers ? Math.min(watch.speed, reading) : watch.speed;
  const skipped = Math.min(watch.tick + skipping * seconds, at(town.quiet, watch.tick)?.[1] ?? 0);
  goTo(Math.max(watch.tick + (speed * seconds) / town.tickSeconds, skipped));
  watch.playing = watch.tick < town.last;
}

/**
 * By their whole name, or a part of it.
 * @param {string} written
 */
function residentCalled(written) {
  const residents = town.people.filter((it) => it.tabs.length).map((it) => it.name);
  const wanted = written.toLowerCase();
  const named = residents.find((it) => it.toLowerCase() === wanted);
  return named ?? residents.find((it) => it.toLowerCase().split(" ").includes(wanted)) ?? "";
}
