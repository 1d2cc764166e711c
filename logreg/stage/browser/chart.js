// A chart: Plotly draws the axes, hover and zoom, and a canvas beneath it draws what moves.
import { handlesOverlay } from "./handles.js";
import { MARKS } from "./marks.js";
import { padOverlay } from "./pad.js";
import { look, wording } from "./payload.js";

const PLOTLY_CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: "reset" };
const BLEED = 6; // pixels, so that a point on an axis is drawn whole

/** @param {number} pixel @param {number} length */
const within = (pixel, length) => Math.max(0, Math.min(length, pixel));

/** @param {import("./stage.js").Stage} stage @returns {View} */
export function chartView(stage) {
  const element = document.createElement("div");
  const canvas = element.appendChild(document.createElement("canvas"));
  /** @type {any} */
  const graph = element.appendChild(document.createElement("div"));
  graph.role = "img";
  const overlays = [padOverlay(stage, element), handlesOverlay(stage, element)];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {Spec} */
  let spec;
  /** What Plotly last drew. It is asked again only when one of these changes. @type {unknown[]} */
  let drawn = [];
  let [width, height, hovering, touched] = [0, 0, false, false];

  const sizeWatcher = new ResizeObserver(([{ contentRect }]) => {
    [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
    stage.repaint();
  });
  sizeWatcher.observe(element);
  element.onpointerenter = (event) => {
    touched = event.pointerType === "touch";
    hovering = (touched || !event.buttons) && spec.marks.some((/** @type {Spec} */ mark) => mark.hover);
    stage.repaint();
  };
  element.onpointerleave = () => (hovering &&= touched); // a finger has left before its tap arrives
  // Plotly would keep the page from scrolling, or take a swipe for a click. A tap still reaches it, as the mouse's click.
  element.addEventListener("touchstart", (event) => event.stopPropagation(), { capture: true, passive: true });

  /** Unseen traces that give the marks Plotly's hover. They cost time, so they wait for the pointer.
   * @param {Cursor} cursor */
  function hoverTraces(cursor) {
    return spec.marks.filter((/** @type {Spec} */ mark) => mark.hover).map((/** @type {Spec} */ mark) => ({
      x: look(mark.x, cursor), y: look(mark.y, cursor), customdata: look(mark.hoverValues, cursor),
      mode: "none", hovertemplate: `${mark.hover}<extra></extra>`, showlegend: false,
    }));
  }

  /** @param {Cursor} cursor */
  function drawFigure(cursor) {
    const wanted = [spec.figure, stage.subject, width, height, stage.colour("ink"), stage.textSize, ...(hovering ? [spec] : [])];
    if (wanted.every((part, i) => part === drawn[i])) return;
    const isNew = !drawn.length;
    drawn = wanted;
    const { data = [], layout } = structuredClone(spec.figure.values);
    for (const each of [layout.xaxis, layout.yaxis]) each.uirevision += stage.subject;
    const axis = { gridcolor: stage.colour("grid"), linecolor: stage.colour("line"), zerolinecolor: stage.colour("line") };
    const template = {
      layout: {
        font: { color: stage.colour("muted"), family: stage.fontFamily, size: stage.textSize },
        hoverlabel: { bgcolor: stage.colour("paper"), bordercolor: stage.colour("line"), font: { color: stage.colour("ink") } },
        xaxis: axis, yaxis: axis, paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)",
      },
    };
    Plotly.react(graph, [...data, ...(hovering ? hoverTraces(cursor) : [])], { ...layout, template, width, height }, PLOTLY_CONFIG);
    if (!isNew) return;
    graph.on("plotly_afterplot", () => stage.repaint());
    graph.on("plotly_relayouting", () => stage.repaint());
    graph.on("plotly_click", (/** @type {any} */ { points: [{ x, y }] }) => spec.click && stage.change({ [spec.click]: [x, y] }));
  }

  /** @param {Cursor} cursor */
  function drawMarks(cursor) {
    const { xaxis, yaxis } = graph._fullLayout;
    const ratio = stage.sharpness || devicePixelRatio;
    const [wide, tall] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== wide || canvas.height !== tall) {
      Object.assign(canvas, { width: wide, height: tall }).style.width = `${width}px`;
    }
    context.clearRect(0, 0, wide, tall);
    /** @type {Plot} */
    const plot = {
      context, ratio, textSize: stage.textSize, colour: (name) => stage.colour(name),
      x: (value) => xaxis._offset + xaxis.c2p(value), y: (value) => yaxis._offset + yaxis.c2p(value),
      dataAt: ([x, y]) => [xaxis.p2c(within(x - xaxis._offset, xaxis._length)), yaxis.p2c(within(y - yaxis._offset, yaxis._length))],
      left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length,
    };
    for (const mark of spec.marks) {
      const bleed = mark.mark === "point" ? BLEED : 0;
      context.save();
      context.scale(ratio, ratio);
      context.beginPath();
      context.rect(plot.left - bleed, plot.top - bleed, plot.width + 2 * bleed, plot.height + 2 * bleed);
      context.clip();
      MARKS[mark.mark](plot, mark, cursor);
      context.restore();
    }
    for (const overlay of overlays) overlay.paint(plot, spec, cursor);
  }

  return {
    element,
    update(next) {
      spec = next;
      if (touched) hovering = false;
      element.className = `chart ${spec.style}`;
    },
    paint(cursor) {
      if (!drawn.length) [width, height] = [element.clientWidth, element.clientHeight];
      if (width < 20 || height < 20) return;
      drawFigure(cursor);
      if (spec.marks.length) drawMarks(cursor);
      else canvas.width = 0;
      graph.ariaLabel = spec.description.map((/** @type {any} */ part) => wording(part, cursor)).join("");
    },
    remove() {
      sizeWatcher.disconnect();
      Plotly.purge(graph);
    },
  };
}
