// Ticks as dates and times. The town's clock has no zone, so it is read as UTC.

import { town } from "#/data.js";

const MIDNIGHT = Date.parse(`${town.date}T00:00Z`);
const TICK = 1000 * town.tickSeconds;
export const HOUR = 3600 / town.tickSeconds;
export const DAY = 24 * HOUR;

/** @param {number} tick */
const dateOf = (tick) => new Date(MIDNIGHT + Math.floor(tick) * TICK);

/** @param {number} tick */
export const stamp = (tick) => dateOf(tick).toISOString().slice(0, 19);

/** @param {number} tick */
export const timeOf = (tick) => stamp(tick).slice(11, 16);

const DAY_FORM = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});

/** @param {number} tick */
export const dayOf = (tick) => DAY_FORM.format(dateOf(tick));

/**
 * Of `2025-02-14T18:00`, `day 2 9:00`, or `6pm` when it first comes round.
 * @param {string} written
 */
export function tickOf(written) {
  const whole = Date.parse(`${written.replace(" ", "T")}Z`);
  if (/^\d{4}-/.test(written)) return Number.isNaN(whole) ? undefined : (whole - MIDNIGHT) / TICK;
  const found = /^(?:day *(\d+) +)?(\d\d?)(?::(\d\d))? *([ap]m)?$/.exec(written.toLowerCase());
  if (!found) return undefined;
  const [, day, hours, minutes = 0, half] = found;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  const time = hour * HOUR + (Number(minutes) * HOUR) / 60;
  return time + DAY * (day ? Number(day) - 1 : Number(time < town.first));
}

/** @param {number} tick */
export const skyAt = (tick) => town.skies[Math.floor(((tick % DAY) / DAY) * town.skies.length)];
