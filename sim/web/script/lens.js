// Colour the town by who has heard, who believes, or what they think, with who told whom.

import { element } from "#/cards.js";
import { at, part, town } from "#/data.js";
import { areaOf } from "#/labels.js";
import { pen } from "#/scene.js";
import { watch } from "#/watch.js";

/** @import { Figure } from "#/scene.js" */

const legend = part("legend", HTMLElement);
let shown = "";

/** @param {Map<string, Figure>} figures */
export function drawLens(figures) {
  const lens = town.lenses.find((it) => it.name === watch.lens);
  legend.hidden = !lens;
  if (!lens) return;
  for (const [tick, teller, hearer] of lens.tellings) {
    const [from, to] = [figures.get(teller), figures.get(hearer)];
    if (tick <= watch.tick && from && to) drawArrow(ringOf(from), ringOf(to));
  }
  const [changes, counts] = [new Map(lens.changes), lens.legend.map(() => 0)];
  for (const [name, figure] of figures) {
    if (figure.person.isExtra || !figure.person.tabs.length) continue;
    const standing = at(changes.get(name) ?? [], watch.tick)?.[1] ?? 0;
    counts[standing]++;
    pen.beginPath();
    pen.arc(...ringOf(figure), 0, 2 * Math.PI);
    pen.fillStyle = `${lens.legend[standing][1]}40`;
    pen.fill();
    strokeOutlined(lens.legend[standing][1], 3);
  }
  if (shown === `${lens.name} ${counts}`) return;
  shown = `${lens.name} ${counts}`;
  const keys = lens.legend.map(([words, colour], index) => {
    const dot = element("i");
    dot.style.background = colour;
    return element("span", dot, `${words} ${counts[index]}`);
  });
  legend.replaceChildren(element("p", element("b", lens.matter)), ...keys);
}

/** @type {(figure: Figure) => [x: number, y: number, radius: number]} */
function ringOf(figure) {
  const [x, y, width, height] = areaOf(figure);
  return [x + width / 2, y + height / 2, Math.max(7, 0.75 * width)];
}

/** @type {(from: number[], to: number[]) => void} */
function drawArrow([x, y, radius], [endX, endY]) {
  const length = Math.hypot(endX - x, endY - y) - radius - 2;
  if (length < radius) return;
  pen.save();
  pen.translate(x, y);
  pen.rotate(Math.atan2(endY - y, endX - x));
  pen.beginPath();
  pen.moveTo(radius, 0);
  pen.lineTo(length, 0);
  pen.moveTo(length - 8, -5);
  pen.lineTo(length, 0);
  pen.lineTo(length - 8, 5);
  strokeOutlined("#fffaf0", 1.5);
  pen.restore();
}

/** @type {(colour: string, width: number) => void} */
function strokeOutlined(colour, width) {
  Object.assign(pen, { strokeStyle: "#17151fb0", lineWidth: width + 2 });
  pen.stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke();
}
