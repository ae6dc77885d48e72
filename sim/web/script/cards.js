// A card as elements. Words only ever go in as text.

import { people } from "#/data.js";
import { addressOf, open } from "#/watch.js";

/** @import { Card, Link } from "#/data.js" */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {...(Node | string)} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @type {(link: Link, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function anchor(link, className, ...children) {
  const made = Object.assign(element("a", ...children), { className, href: addressOf(link) });
  made.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return; // a new tab
    event.preventDefault();
    open(link);
  };
  return made;
}

/** @param {Card} card */
export function cardElement(card) {
  if (card.section) return element("h2", card.heading ?? "");
  const [person, body] = [people.get(card.person ?? ""), element("div")];
  if (card.heading || card.note) {
    const heading = element("b", card.heading ?? "");
    heading.style.color = person?.ink[0] ?? card.colour ?? "var(--muted)";
    body.append(
      Object.assign(element("div", heading, element("small", card.note ?? "")), {
        className: "heading",
      }),
    );
  }
  body.append(element("p", card.text ?? ""));
  for (const [text, colour] of card.tags ?? []) {
    body.appendChild(Object.assign(element("p", text), { className: "tag" })).style.color = colour;
  }
  if (card.bars)
    body.append(Object.assign(element("div", ...card.bars.map(bar)), { className: "bars" }));
  const parts = person
    ? [Object.assign(element("img"), { src: person.portrait, alt: "" }), body]
    : [body];
  const made = card.link ? anchor(card.link, "", ...parts) : element("div", ...parts);
  made.className = `card${card.current ? " current" : ""}${card.dim ? " dim" : ""}`;
  made.style.marginLeft = `${card.indent ?? 0}rem`;
  return made;
}

/** @param {[string, number, string]} bar */
function bar([name, value, colour]) {
  const filled = element("i");
  filled.style.background = `linear-gradient(to right, ${colour} ${100 * value}%, var(--ink) 0)`;
  return element("span", `${name} ${value.toFixed(2)}`, filled);
}
