// The dots of a chart under the pointer, a finger or the arrow keys: a tip for the nearest, and the tools of a drawing.
import { make, write } from "./controls.js";
import { nudged, pixelOf, place } from "./handles.js";

const [REACH, FINGER_REACH, DOT_GAP] = [12, 22, 20]; // pixels

/** @param {import("./stage.js").Stage} stage @returns {View} */
export function toolsView(stage) {
  const element = Object.assign(make("div", "tabs"), { role: "group" });
  /** @type {Spec[]} */
  let tools = [];
  let offered = "";
  return {
    element,
    update(spec) {
      [tools, element.ariaLabel] = [spec.tools, spec.label];
      if (offered === (offered = JSON.stringify(tools))) return;
      stage.tool = tools[spec.first];
      element.replaceChildren(...tools.map((tool) => Object.assign(make("button", `tab ${tool.style}`), {
        type: "button",
        textContent: tool.label,
        onclick() {
          stage.tool = tool;
          stage.repaint();
        },
      })));
    },
    paint: () => tools.forEach((tool, at) => (element.children[at].ariaPressed = `${tool.style === stage.tool?.style}`)),
  };
}

/** @param {import("./stage.js").Stage} stage @param {HTMLElement} chart @returns {Overlay} */
export function padOverlay(stage, chart) {
  const pad = Object.assign(make("div", "pad", chart), { hidden: true, tabIndex: 0, role: "application" });
  const [pen, ring] = [make("div", "pen", chart), make("div", "ring", chart)];
  const tip = Object.assign(make("div", "dot-tip", chart), { role: "status" });
  pen.hidden = ring.hidden = tip.hidden = true;
  /** @type {Plot} */
  let plot;
  /** @type {Spec | undefined} */
  let spec;
  /** @type {Spec} */
  let dots;
  /** @type {Point | null} */
  let pointed = null;
  let [reach, byKeys] = [REACH, false];
  /** The stroke under way: the dots that it has changed, the one that it carries, and where it last painted.
   * @type {{done: Set<number>, carried?: number[], last?: Point} | null} */
  let stroke = null;

  /** The dots within reach, nearest first. @param {Point} pixel @returns {number[]} */
  function near([x, y]) {
    const away = Array.from(dots?.x.values ?? [], (value, dot) => Math.hypot(plot.x(value) - x, plot.y(dots.y.values[dot]) - y));
    return [...away.keys()].filter((dot) => away[dot] <= reach).sort((one, other) => away[one] - away[other]);
  }

  /** @param {Point} pixel */
  function useTool(pixel) {
    const tool = stage.tool;
    if (!stroke || !tool) return;
    /** @param {number} id @param {number[] | null} dot */
    const set = (id, dot) => stage.drag({ [`dot ${id}`]: dot });
    if (tool.action === "paint") {
      if (stroke.last && Math.hypot(pixel[0] - stroke.last[0], pixel[1] - stroke.last[1]) < DOT_GAP) return;
      stroke.last = pixel;
      set(Math.floor(2 ** 31 * (1 + Math.random())), [...plot.dataAt(pixel), tool.yes]);
    } else if (tool.action === "move") {
      if (stroke.carried) return set(stroke.carried[0], [...plot.dataAt(pixel), stroke.carried[1]]);
      stroke.carried = near(pixel).map((dot) => [spec?.ids.values[dot], dots.yes.values[dot]])[0];
    } else {
      for (const dot of near(pixel).slice(0, stroke.last ? undefined : 1)) {
        const id = spec?.ids.values[dot];
        if (!stroke.done.has(id)) set(id, tool.action === "flip" ? [dots.x.values[dot], dots.y.values[dot], 1 - dots.yes.values[dot]] : null);
        stroke.done.add(id);
      }
      stroke.last = pixel;
    }
  }

  /** @param {Point} pixel */
  function beginStroke(pixel) {
    stage.link?.beginGesture();
    stroke = { done: new Set() };
    useTool(pixel);
  }

  /** @param {Point | null} pixel */
  function pointAt(pixel) {
    if (!spec || (!pixel && !pointed)) return;
    pointed = pixel;
    if (pixel) useTool(pixel);
    showTip();
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    [reach, byKeys] = [event.pointerType === "mouse" ? REACH : FINGER_REACH, false];
    const busy = !stroke && ((event.type === "pointermove" && event.buttons && event.pointerType === "mouse")
      || /** @type {Element} */ (event.target).matches(".handle"));
    pointAt(busy ? null : pixelOf(event, chart));
  }

  function showTip() {
    const changing = stroke || (spec?.drawable && stage.tool?.action !== "move"); // a tip would hide the dots
    const [dot] = pointed && spec?.tips && !changing ? near(pointed) : [];
    tip.hidden = ring.hidden = dot === undefined;
    pen.hidden = !pointed || !byKeys;
    if (pointed) place(pen, pointed);
    if (dot === undefined || !spec) return;
    const [x, y] = [plot.x(dots.x.values[dot]), plot.y(dots.y.values[dot])];
    const band = spec.cuts.values.findLastIndex((/** @type {number} */ cut) => cut <= dots.scores[dot]) + 1;
    write(tip, `${spec.tips.values[dot]}\n${spec.chances.values[band]}`);
    tip.classList.toggle("leftward", x > plot.left + plot.width / 2);
    tip.classList.toggle("upward", y > plot.top + plot.height / 2);
    for (const element of [tip, ring]) place(element, [x, y]);
  }

  chart.addEventListener("pointermove", follow);
  chart.addEventListener("pointerdown", follow, { capture: true });
  /** A finger never leaves, so its tip goes with the next touch elsewhere. @param {Event} event */
  const touchedElsewhere = (event) => {
    if (!chart.isConnected) document.removeEventListener("pointerdown", touchedElsewhere);
    else if (!event.composedPath().includes(chart)) pointAt(null);
  };
  document.addEventListener("pointerdown", touchedElsewhere);
  chart.addEventListener("pointerleave", (event) => event.pointerType === "touch" || pointAt(null));
  chart.addEventListener("pointercancel", () => pointAt(null)); // the touch has turned out to be a scroll
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    beginStroke(pixelOf(event, chart));
  };
  pad.onlostpointercapture = () => (stroke = null);
  pad.onblur = () => {
    stroke = null;
    if (byKeys) pointAt(null);
  };
  pad.onkeydown = (event) => {
    const from = pointed ?? [plot.left + plot.width / 2, plot.top + plot.height / 2];
    const to = nudged(event, from), pressed = event.key === "Enter" && !event.repeat && spec?.drawable;
    if (!to && !pressed) return;
    [reach, byKeys] = [FINGER_REACH, true];
    if (pressed) {
      const putsDown = !!stroke;
      if (!putsDown) beginStroke(from);
      if (putsDown || !stroke?.carried) stroke = null;
    }
    const [x, y] = plot.dataAt(to ?? from);
    pointAt([plot.x(x), plot.y(y)]);
  };

  return {
    paint(drawnOn, chartSpec) {
      [plot, spec] = [drawnOn, chartSpec.pad];
      pad.hidden = !spec;
      if (!spec) return void (pen.hidden = ring.hidden = tip.hidden = true);
      dots = chartSpec.marks.find((/** @type {Spec} */ mark) => mark.mark === "dots");
      pad.ariaLabel = spec.label;
      pad.className = spec.drawable ? `pad drawable ${stage.tool?.action}` : "pad";
      Object.assign(pad.style, { left: `${plot.left}px`, top: `${plot.top}px`, width: `${plot.width}px`, height: `${plot.height}px` });
      if (pointed) showTip();
    },
  };
}
