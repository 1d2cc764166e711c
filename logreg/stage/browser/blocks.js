// Keeps the page's elements in step with a scene's tree of blocks. An element lives as long as its place does.
import { chartView } from "./chart.js";
import { buttonView, entryView, explanationView, make, selectView, toggleView, write } from "./controls.js";
import { look, wording } from "./payload.js";
import { toolsView } from "./pad.js";
import { pictogramView } from "./pictogram.js";
import { sliderView, thresholdView, transportView } from "./sliders.js";

/** @typedef {import("./stage.js").Stage} StageOfBlocks */

/** @param {StageOfBlocks} stage @returns {View} */
export function groupView(stage) {
  const element = make("div", "");
  /** @type {({identity: string, view: View} | undefined)[]} */
  const places = [];
  /** @type {Buffer | undefined} */
  let when;
  return {
    element,
    update(spec) {
      element.className = spec.style;
      element.role = spec.role ?? null;
      when = spec.when;
      for (let i = Math.max(places.length, spec.children.length) - 1; i >= 0; i--) {
        const child = spec.children[i];
        const identity = child ? `${child.kind} ${child.name}` : undefined;
        if (places[i]?.identity !== identity) {
          places[i]?.view.remove?.();
          places[i]?.view.element.remove();
          const place = (places[i] = identity === undefined ? undefined : { identity, view: VIEWS[child.kind](stage) });
          if (place) element.insertBefore(place.view.element, places.slice(i + 1).find(Boolean)?.view.element ?? null);
        }
        places[i]?.view.update(child);
      }
    },
    paint(cursor) {
      const hidden = !!when && !look(when, cursor);
      if (element.hidden !== hidden) element.hidden = hidden;
      if (!hidden) places.forEach((place) => place?.view.paint?.(cursor));
    },
    remove: () => places.forEach((place) => place?.view.remove?.()),
  };
}

/** @param {StageOfBlocks} stage @returns {View} */
function variantsView(stage) {
  const content = groupView(stage);
  return {
    ...content,
    update(spec) {
      const wanted = JSON.stringify(spec.names.map((/** @type {string} */ name) => stage.store?.values[name]));
      content.update(spec.options.values.options.find((/** @type {any[]} */ [values]) => JSON.stringify(values) === wanted)[1]);
    },
  };
}

/** @returns {View} */
function textView() {
  const element = make("div", "");
  /** @type {any[]} */
  let parts = [];
  return {
    element,
    update(spec) {
      parts = spec.parts;
      element.className = `text ${spec.style}`;
      [element.role, element.ariaLevel] = spec.level ? ["heading", spec.level] : [null, null];
      element.ariaLive = spec.announce ? "polite" : null;
      if (element.children.length !== parts.length) element.replaceChildren(...parts.map(() => make("span", "")));
      parts.forEach((part, i) => (element.children[i].className = part.style ?? ""));
    },
    paint: (cursor) => parts.forEach((part, i) => write(element.children[i], wording(part, cursor))),
  };
}

/** @param {StageOfBlocks} stage @returns {View} */
function menuView(stage) {
  const element = make("details", "menu");
  const summary = make("summary", "button", element);
  const content = groupView(stage);
  element.append(content.element);
  const closeFromOutside = (/** @type {Event} */ event) => {
    if (!event.composedPath().includes(element)) element.open = false;
  };
  document.addEventListener("pointerdown", closeFromOutside);
  element.onclick = ({ target }) => {
    if (!(target instanceof Element && target.closest(".choice"))) return;
    element.open = false;
    summary.focus();
  };
  element.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    element.open = false;
    summary.focus();
    event.stopPropagation();
  };
  return {
    element,
    update(spec) {
      write(summary, spec.label);
      content.update({ style: `sheet ${spec.style ?? ""}`, children: spec.children });
    },
    paint: content.paint,
    remove() {
      document.removeEventListener("pointerdown", closeFromOutside);
      content.remove?.();
    },
  };
}

/** @param {StageOfBlocks} stage @returns {View} */
function foldView(stage) {
  const element = make("details", "fold");
  const summary = make("summary", "", element);
  const content = groupView(stage);
  element.append(content.element);
  element.ontoggle = () => stage.repaint();
  return {
    ...content,
    element,
    update(spec) {
      write(summary, spec.label);
      content.update({ style: "column", children: spec.children });
    },
    paint: (cursor) => element.open && content.paint?.(cursor),
  };
}

/** @returns {View} */
function progressView() {
  const element = make("progress", "");
  return {
    element,
    update(spec) {
      element.style.visibility = spec.share === null ? "hidden" : "";
      element.value = spec.share ?? 0;
      element.ariaLabel = spec.label;
    },
  };
}

/** @returns {View} */
function barView() {
  const element = make("div", "share-bar");
  element.role = "img";
  return {
    element,
    update(spec) {
      element.style.width = `${100 * spec.share}%`;
      element.ariaLabel = spec.label;
    },
  };
}

/** @type {Record<string, (stage: StageOfBlocks) => View>} */
const VIEWS = {
  group: groupView, variants: variantsView, text: textView, menu: menuView, fold: foldView, progress: progressView, bar: barView, chart: chartView,
  explanation: explanationView, slider: sliderView, threshold: thresholdView, transport: transportView,
  select: selectView, entry: entryView, longEntry: (stage) => entryView(stage, "textarea"),
  toggle: toggleView, button: buttonView, pictogram: pictogramView, tools: toolsView,
};
