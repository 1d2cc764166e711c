// Draws the marks that marks.py describes.
import { drawCells } from "./cells.js";
import { drawDots } from "./dots.js";
import { drawBall, drawGround, drawLeap, drawSpot } from "./hill.js";
import { glide, look } from "./payload.js";
import { drawContour, drawShading } from "./surface.js";

/** @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
function drawLine(plot, mark, cursor) {
  const [x, y] = [glide(mark.x, cursor), glide(mark.y, cursor)];
  const { context } = plot;
  context.strokeStyle = plot.colour(mark.colour);
  context.lineWidth = mark.width;
  context.lineJoin = "round";
  context.setLineDash(mark.dashed ? [6, 5] : []);
  /** @param {number} first @param {number} last @param {number} opacity */
  const stroke = (first, last, opacity, beyond = 0) => {
    context.beginPath();
    for (let i = first; i <= last; i++) context.lineTo(plot.x(x[i]), plot.y(y[i]));
    if (beyond) {
      context.lineTo(plot.x(x[last] + beyond * (x[last + 1] - x[last])), plot.y(y[last] + beyond * (y[last + 1] - y[last])));
    }
    context.globalAlpha = opacity;
    context.stroke();
  };
  if (!mark.reveal) return stroke(0, x.length - 1, mark.opacity);
  stroke(cursor.frame, x.length - 1, mark.opacity * mark.ahead);
  stroke(0, cursor.frame, mark.opacity, cursor.glide);
}

/** @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
function drawPoint(plot, mark, cursor) {
  const { context } = plot;
  context.beginPath();
  context.arc(plot.x(glide(mark.x, cursor)), plot.y(glide(mark.y, cursor)), 5, 0, 2 * Math.PI);
  context.fillStyle = plot.colour(mark.colour);
  context.strokeStyle = plot.colour("paper");
  context.lineWidth = 1.5;
  context.fill();
  context.stroke();
}

/** @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
function drawRule(plot, mark, cursor) {
  const { context } = plot;
  context.beginPath();
  if (mark.x === null) {
    const y = plot.y(glide(mark.y, cursor));
    context.moveTo(plot.left, y);
    context.lineTo(plot.left + plot.width, y);
  } else {
    const x = plot.x(glide(mark.x, cursor));
    context.moveTo(x, plot.top);
    context.lineTo(x, plot.top + plot.height);
  }
  context.strokeStyle = plot.colour(mark.colour);
  context.lineWidth = 1.5;
  context.setLineDash(mark.dashed ? [6, 5] : []);
  context.stroke();
}

/** @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
function drawBars(plot, mark, cursor) {
  const [edges, heights] = [mark.edges.values, glide(mark.heights, cursor)];
  const [split, base] = [plot.x(look(mark.split, cursor)), plot.y(0)];
  const { context } = plot;
  context.fillStyle = plot.colour(mark.colour);
  context.strokeStyle = plot.colour("mistake");
  heights.forEach((/** @type {number} */ height, /** @type {number} */ bar) => {
    if (!height) return;
    const [left, right] = [plot.x(edges[bar]) + 1, plot.x(edges[bar + 1]) - 1];
    const cut = Math.max(left, Math.min(right, split));
    const tall = Math.min(Math.max(Math.abs(plot.y(height) - base), 2), plot.height) * -Math.sign(height); // one case still shows
    context.fillRect(left, base, right - left, tall);
    const [from, to] = mark.right ? [left, cut] : [cut, right];
    if (to > from) context.strokeRect(from, base, to - from, tall);
  });
}

/** @type {Record<string, (plot: Plot, mark: Spec, cursor: Cursor) => void>} */
export const MARKS = {
  line: drawLine, point: drawPoint, rule: drawRule, bars: drawBars,
  shading: drawShading, contour: drawContour, dots: drawDots,
  ground: drawGround, spot: drawSpot, leap: drawLeap, ball: drawBall, cells: drawCells,
};
