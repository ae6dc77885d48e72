// The side panel: the feed and the residents, or one resident's inspector.

import { cardElement, element } from "#/cards.js";
import { at, mindOf, part, people } from "#/data.js";
import { feedCards, residentCards, tabCards, whyCards } from "#/lists.js";
import { noteAddress, watch } from "#/watch.js";

/** @import { Card, Mind, Person } from "#/data.js" */

const TOWN_TABS = ["Feed", "Residents"];
const PAGE = 60; // cards
const list = part("cards", HTMLElement);
const tabs = part("tabs", HTMLElement);
export const search = part("search", HTMLInputElement);
/** @type {Map<Person, Mind | undefined>} */
const minds = new Map();
/** @type {Map<string, HTMLElement>} */
let drawn = new Map(); // by what each shows, so that focus and selection outlast a redraw
let [subject, source, view, moment, most] = ["", "", "", "", PAGE];

export function drawPanel() {
  const person = people.get(watch.who);
  const names = person?.tabs ?? TOWN_TABS;
  const tab =
    names.find((it) => it.toLowerCase() === watch.tab.toLowerCase()) ?? names[person ? 1 : 0];
  if (person && !minds.has(person)) {
    minds.set(person, undefined);
    mindOf(person).then((it) => minds.set(person, it));
  }
  if (subject !== `${watch.who}/${tab}`) {
    if (subject) search.value = ""; // not what was typed while the page loaded
    subject = `${watch.who}/${tab}`;
    drawHeader(person, names, tab);
  }
  const mind = person && minds.get(person);
  const from = [subject, watch.jumps, Boolean(mind)].join();
  if (from !== source) drawn.clear(); // a card that still fits a longer search keeps its focus
  source = from;
  const now = [source, search.value].join();
  const isNew = now !== view;
  most = isNew ? PAGE : most;
  if (!isNew && moment === `${Math.floor(watch.tick)} ${most}`) return;
  [view, moment] = [now, `${Math.floor(watch.tick)} ${most}`];
  part("doing", HTMLElement).textContent = (person && at(person.doings, watch.tick)?.[1]) ?? "";
  if (person && !mind) return drawCards([], false, isNew);
  drawCards(cardsOf(mind, tab), tab === "Feed" && !search.value, isNew);
}

/** @type {(mind: Mind | undefined, tab: string) => Card[]} */
function cardsOf(mind, tab) {
  const { tick, who, event } = watch;
  let cards = [];
  if (!mind) cards = (tab === "Feed" ? feedCards : residentCards)(tick, search.value);
  else
    cards =
      tab === "Why" ? whyCards(mind, who, tick, event) : tabCards(mind, tab, tick, search.value);
  return cards.length
    ? cards
    : [{ text: search.value ? "Nothing has all of those words." : "Nothing yet.", dim: true }];
}

/** @type {(person: Person | undefined, names: string[], chosen: string) => void} */
function drawHeader(person, names, chosen) {
  const title = part("title", HTMLElement);
  title.textContent = person?.name ?? title.dataset.town ?? "";
  for (const id of ["portrait", "follow", "close"]) part(id, HTMLElement).hidden = !person;
  if (person) part("portrait", HTMLImageElement).src = person.portrait;
  search.hidden = !["Feed", "Residents", "Memory", "Beliefs"].includes(chosen);
  const hadFocus = tabs.contains(document.activeElement);
  const buttons = names.map((name) => {
    const choose = () => {
      watch.tab = name;
      noteAddress();
    };
    return Object.assign(element("button", name), {
      ariaPressed: String(name === chosen),
      onclick: choose,
    });
  });
  tabs.replaceChildren(...buttons);
  const current = buttons[names.indexOf(chosen)];
  tabs.scrollLeft = current.offsetLeft - tabs.clientWidth / 2;
  if (hadFocus) current.focus();
}

const more = Object.assign(element("button", "Show more"), {
  onclick: () => {
    most += 4 * PAGE;
  },
});

/** @type {(cards: Card[], growsDown: boolean, isNew: boolean) => void} */
function drawCards(cards, growsDown, isNew) {
  const before = drawn;
  drawn = new Map();
  for (const card of growsDown ? cards.slice(-most) : cards.slice(0, most)) {
    let key = JSON.stringify(card);
    while (drawn.has(key)) key += "+";
    drawn.set(key, before.get(key) ?? cardElement(card));
  }
  const rest = cards.length > most ? [more] : [];
  const wanted = growsDown ? [...rest, ...drawn.values()] : [...drawn.values(), ...rest];
  if (
    wanted.length === list.children.length &&
    wanted.every((it, index) => it === list.children[index])
  )
    return;
  const wasAtTheEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  const hadFocus = list.contains(document.activeElement);
  for (const old of [...list.children]) if (!wanted.some((it) => it === old)) old.remove();
  for (const [index, it] of wanted.entries())
    if (list.children[index] !== it) list.insertBefore(it, list.children[index] ?? null);
  if (hadFocus && !list.contains(document.activeElement)) list.focus();
  if (growsDown && (isNew || wasAtTheEnd)) list.scrollTop = list.scrollHeight;
  else if (isNew) list.scrollTop = 0;
}
