// Handles that are dragged over a chart, by pointer or by arrow keys. They send where they are, in the chart's units.
import { make } from "./controls.js";
import { look } from "./payload.js";

const ON_THE_LINE = 3; // pixels
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where an arrow key takes a pixel, or null for another key. @param {KeyboardEvent} event @param {Point} from @returns {Point | null} */
export function nudged(event, [x, y]) {
  const [arrow, pixels] = [ARROWS[event.key], event.shiftKey ? 32 : 8];
  if (!arrow) return null;
  event.preventDefault();
  return [x + pixels * arrow[0], y + pixels * arrow[1]];
}

/** @param {PointerEvent} event @param {HTMLElement} chart @returns {Point} */
export function pixelOf(event, chart) {
  const { left, top } = chart.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {HTMLElement} element @param {Point} pixel */
export function place(element, [x, y]) {
  element.style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
}

/** @param {import("./stage.js").Stage} stage @param {HTMLElement} chart @returns {Overlay} */
export function handlesOverlay(stage, chart) {
  /** @type {HTMLButtonElement[]} */
  const buttons = [];
  /** Where they were drawn last, and where the visitor left them. @type {Point[][]} */
  let [pixels, left] = [[], []];
  let held = false;
  /** @type {Plot} */
  let plot;
  /** @type {Spec} */
  let spec;

  /** @param {number} moved @param {Point} to */
  function move(moved, to) {
    left = pixels.map((pixel, at) => plot.dataAt(at === moved ? to : pixel));
    stage.playing = false;
    stage.drag({ [spec.name]: left });
    // The rest is painted when the answer comes. Painting it for every move would hold the answers up.
    pixels[moved] = [plot.x(left[moved][0]), spec.height === null ? plot.y(left[moved][1]) : pixels[moved][1]];
    place(buttons[moved], pixels[moved]);
  }

  /** For handles that have only some places, `pitch` apart. @param {Point} point @param {Point} arrow @returns {Point} */
  const nextPlace = ([x, y], [across, down]) => [plot.x(x + across * spec.pitch[0]), plot.y(y - down * spec.pitch[1])];

  /** @param {number} at */
  function handle(at) {
    const button = Object.assign(make("button", "handle", chart), { type: "button" });
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      stage.link?.beginGesture();
      held = true;
    };
    button.onpointermove = (event) => held && move(at, pixelOf(event, chart));
    button.onlostpointercapture = () => {
      held = false;
      stage.repaint();
    };
    button.onkeydown = (event) => {
      const to = nudged(event, pixels[at]);
      if (to && !event.repeat) stage.link?.beginGesture();
      if (to) move(at, spec.pitch ? nextPlace(spec.points[at], ARROWS[event.key]) : to);
    };
    return button;
  }

  /** On the line: where they were left if that is on it still, else spread along it. @param {Point[] | undefined} line @param {Point[]} kept @returns {Point[]} */
  function along(line, kept) {
    const [[x0, y0], [x1, y1]] = line ? [line[0], line[line.length - 1]].sort((one, other) => one[1] - other[1])
      : [[plot.left, plot.top], [plot.left + plot.width, plot.top + plot.height]];
    const away = (/** @type {Point} */ [x, y]) => Math.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / Math.hypot(x1 - x0, y1 - y0);
    if (kept.length === buttons.length && kept.every((pixel) => away(pixel) < ON_THE_LINE)) return kept;
    return (buttons.length === 1 ? [0.5] : [0.15, 0.85]).map((share) => [x0 + share * (x1 - x0), y0 + share * (y1 - y0)]);
  }

  return {
    paint(drawnOn, chartSpec, cursor) {
      [plot, spec] = [drawnOn, chartSpec.handles];
      const labels = spec?.labels ?? [];
      while (buttons.length > labels.length) buttons.pop()?.remove();
      while (buttons.length < labels.length) buttons.push(handle(buttons.length));
      if (!spec) return;
      const toPixel = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([plot.x(x), plot.y(y)]);
      if (!spec.pitch && (held ? left.length : stage.isChanging(spec.name))) pixels = left.map(toPixel);
      else pixels = spec.points?.map(toPixel) ?? along(chartSpec.marks.at(-1).paths[0], left.map(toPixel));
      if (!held && !stage.isChanging(spec.name) && `${pixels}` !== `${left.map(toPixel)}`) left = [];
      if (spec.height !== null) pixels = pixels.map(([x]) => [x, plot.y(look(spec.height, cursor))]);
      buttons.forEach((button, at) => {
        const [x, y] = pixels[at].map(Math.round);
        const inside = x >= plot.left && x <= plot.left + plot.width && y >= plot.top && y <= plot.top + plot.height;
        button.title = button.ariaLabel = labels[at];
        button.hidden = stage.playing || !inside || (!!chartSpec.pad?.drawable && stage.tool?.action !== "move");
        place(button, pixels[at]);
      });
    },
  };
}
