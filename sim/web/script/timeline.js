// The strip along the bottom: daylight, conversations and the audit's findings.

import { anchor } from "#/cards.js";
import { DAY, dayOf, HOUR, skyAt, timeOf } from "#/clock.js";
import { part, town } from "#/data.js";
import { fit, penOf } from "#/scene.js";

const LABEL_ROOM = 72; // pixels
const INTERVALS = [1 / 60, 1 / 12, 1 / 4, 1, 3, 6, 12, 24, 168].map((hours) =>
  Math.round(hours * HOUR),
);
const strip = part("strip", HTMLCanvasElement);
const span = Math.max(1, town.last - town.first);

export function setUpTimeline() {
  new ResizeObserver(drawStrip).observe(strip);
  for (const [colour, link] of town.findings) {
    const tick = link.tick ?? town.first;
    const mark = anchor(link, "");
    Object.assign(mark, {
      tabIndex: -1,
      title: `The audit doubts something said at ${timeOf(tick)}`,
    });
    Object.assign(mark.style, {
      background: colour,
      left: `${(100 * (tick - town.first)) / span}%`,
    });
    part("marks", HTMLElement).append(mark);
  }
}

function drawStrip() {
  const [pen, width, height] = [penOf(strip), strip.clientWidth, strip.clientHeight];
  const x = (/** @type {number} */ tick) => ((tick - town.first) / span) * width;
  fit(pen, width, height, devicePixelRatio);
  pen.fillStyle = "#17151f";
  pen.fillRect(0, 0, width, height);
  for (let left = 0; left < width; left += 3) {
    pen.fillStyle = skyAt(town.first + (left / width) * span)[0];
    pen.fillRect(left, 18, 3, 26);
  }
  pen.fillStyle = "#10233fa8";
  pen.fillRect(0, 18, width, 26);
  pen.fillStyle = "#f7f3ea";
  for (const [tick] of town.talks) pen.fillRect(x(tick) - 1, 34, 2, 10);
  const interval = INTERVALS.find((it) => it * width >= LABEL_ROOM * span) ?? 30 * DAY;
  pen.font = "11px system-ui, sans-serif";
  for (
    let tick = Math.ceil(town.first / interval) * interval;
    x(tick) < width - 36;
    tick += interval
  ) {
    pen.fillStyle = tick % DAY ? "#aca7bd" : "#f2c14e";
    pen.fillRect(x(tick), 8, 1, 10);
    pen.fillText(tick % DAY ? timeOf(tick) : dayOf(tick), x(tick) + 4, 13);
  }
}
