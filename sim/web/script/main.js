// Start here: each frame moves the clock on, and draws the map, the controls and the panel.

import { camera, comeClose } from "#/camera.js";
import { drawControls, setUpControls } from "#/controls.js";
import { at, part, town } from "#/data.js";
import { drawLabels } from "#/labels.js";
import { drawLens } from "#/lens.js";
import { drawPanel } from "#/panel.js";
import { drawScene, figuresAt } from "#/scene.js";
import { setUpTimeline } from "#/timeline.js";
import { advance, readAddress, watch } from "#/watch.js";

/** @import { Area } from "#/data.js" */
/** @import { Figure } from "#/scene.js" */

const GLIDE = 7; // how quickly the camera closes on whom it follows, per second
const HEADROOM = 24;
const LONGEST_FRAME = 0.1;
const plates = ["clock", "legend", "zoom"].map((id) => part(id, HTMLElement));
let [lastFrame, isReading, jumps] = [0, false, -1];

/** @param {number} milliseconds */
function frame(milliseconds) {
  const seconds = Math.min(LONGEST_FRAME, (milliseconds - lastFrame) / 1000);
  lastFrame = milliseconds;
  /** @type {Area[]} */
  const covered = plates.map((it) => [
    it.offsetLeft,
    it.offsetTop,
    it.offsetWidth,
    it.offsetHeight,
  ]);
  if (watch.playing) advance(seconds, isReading);
  const figures = figuresAt(watch.tick);
  aim(figures, seconds);
  drawScene(watch.tick, [...figures.values()], milliseconds / 1000);
  drawLens(figures);
  isReading = drawLabels(figures, covered);
  drawControls();
  drawPanel();
  requestAnimationFrame(frame);
}

/** @type {(figures: Map<string, Figure>, seconds: number) => void} */
function aim(figures, seconds) {
  const speakers = at(town.speech, watch.tick)?.[1].map((it) => it.who) ?? [];
  if (watch.directing && !speakers.includes(watch.following)) {
    watch.following =
      nearest(speakers, figures) ??
      (watch.following ||
        (at(town.talks, watch.tick) ?? town.talks[0])?.[1] ||
        town.people[0].name);
  }
  const [followed, hasJumped] = [figures.get(watch.following), jumps !== watch.jumps];
  jumps = watch.jumps;
  if (!followed) return;
  if (hasJumped && !watch.lens) comeClose();
  const share = hasJumped ? 1 : Math.min(1, GLIDE * seconds);
  camera.x += (followed.x - camera.x) * share;
  camera.y += (followed.y - HEADROOM - camera.y) * share;
}

/** @type {(names: string[], figures: Map<string, Figure>) => string | undefined} */
function nearest(names, figures) {
  const away = (/** @type {string} */ name) => {
    const figure = figures.get(name);
    return figure ? Math.hypot(figure.x - camera.x, figure.y - camera.y) : Infinity;
  };
  return names.sort((one, other) => away(one) - away(other))[0];
}

watch.tick = town.talks[0]?.[0] ?? town.first;
readAddress();
watch.playing = !location.hash && !matchMedia("(prefers-reduced-motion: reduce)").matches;
addEventListener("popstate", readAddress);
setUpControls();
setUpTimeline();
requestAnimationFrame(frame);
