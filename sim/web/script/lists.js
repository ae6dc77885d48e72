// The cards of each tab, as of a tick.

import { at, begun, town } from "#/data.js";

/** @import { Card, Mind, Part } from "#/data.js" */

const EARLIER_ACTS = 12;

/** @param {string} search */
function fitting(search) {
  const words = search.toLowerCase().split(" ").filter(Boolean);
  return (/** @type {Card} */ card) => {
    const text =
      `${card.heading ?? ""} ${card.text ?? ""} ${card.tags?.map(([words]) => words) ?? ""}`.toLowerCase();
    return words.every((it) => text.includes(it));
  };
}

/**
 * What has happened or, with a search, whatever fits in the whole run.
 * @type {(tick: number, search: string) => Card[]}
 */
export function feedCards(tick, search) {
  const fits = fitting(search);
  const rows = town.feed.filter(([when, , card]) =>
    search ? !card.section && fits(card) : when <= tick,
  );
  const groups = new Set(rows.map(([, group]) => group));
  const kept = new Set(rows);
  const latest = rows.reduce((most, [when]) => (when <= tick ? Math.max(most, when) : most), -1);
  return town.feed
    .filter((row) => kept.has(row) || (row[2].section && groups.has(row[1])))
    .map(([when, , card]) => ({ ...card, current: when === latest }));
}

/** @type {(tick: number, search: string) => Card[]} */
export function residentCards(tick, search) {
  const cards = town.people
    .filter((it) => it.tabs.length)
    .map(({ name, doings }) => ({
      heading: name,
      text: at(doings, tick)?.[1],
      person: name,
      link: { who: name },
    }));
  return cards.filter(fitting(search));
}

/** @type {(mind: Mind, tab: string, tick: number, search: string) => Card[]} */
export function tabCards(mind, tab, tick, search) {
  const groups = partsOf(mind, tab, tick).map(([, , , cards]) => cards.map((it) => mind.cards[it]));
  return groups.filter((cards) => cards.some(fitting(search))).flat();
}

/**
 * Of one event, or else of the latest.
 * @type {(mind: Mind, who: string, tick: number, event: number) => Card[]}
 */
export function whyCards(mind, who, tick, event) {
  const [act, ...earlier] = partsOf(mind, "Why", tick).filter(([, , id]) => !event || id <= event);
  if (!act) return [];
  const before = earlier.slice(0, EARLIER_ACTS).map(([when, , id, [first]]) => {
    const link = { tick: when, who, tab: "Why", event: id };
    return { ...mind.cards[first], current: false, colour: undefined, link };
  });
  const heading = before.length ? [{ heading: "BEFORE THAT", section: true }] : [];
  return [...act[3].map((it) => mind.cards[it]), ...heading, ...before];
}

/**
 * The latest under each key, by rank.
 * @type {(mind: Mind, tab: string, tick: number) => Part[]}
 */
function partsOf(mind, tab, tick) {
  const parts = mind.tabs[tab] ?? [];
  const latest = new Map(parts.slice(0, begun(parts, tick)).map((it) => [it[1], it]));
  return [...latest.values()].sort((one, other) => other[2] - one[2]);
}
