// Draws the marks that panels/hill.py describes: the ground, named spots on it, and balls with their trails.
import { look } from "./payload.js";

const TRAIL = 1.7; // its length, where the picture is 2 wide
const LONGEST_HOP = 0.3; // a longer one uses up no more of the trail, so that several swings show

/** Terraces from the highest down, each with a shaded far wall, as in a pit seen from above.
 * @param {Plot} plot @param {Spec} mark */
export function drawGround(plot, mark) {
  const { context } = plot;
  const [rings, corners] = mark.rings.shape;
  const wall = Math.max(2, Math.min(7, plot.height / 60));
  const land = new Path2D();
  land.roundRect(plot.left, plot.top, plot.width, plot.height, 8);
  context.clip(land);
  context.fillStyle = plot.colour("hill-high");
  context.fill(land);
  for (let ring = 0; ring < rings; ring++) {
    const outline = new Path2D();
    for (let at = 2 * ring * corners, corner = 0; corner < corners; corner++, at += 2) {
      outline.lineTo(plot.x(mark.rings.values[at]), plot.y(mark.rings.values[at + 1]));
    }
    outline.closePath();
    context.fillStyle = plot.colour("hill-low");
    context.globalAlpha = 1 / (rings - ring + 1); // on top of those before, this makes even steps
    context.fill(outline);
    const shadow = new Path2D(outline);
    shadow.addPath(outline, new DOMMatrix().translate(wall / 3, wall));
    context.save();
    context.clip(outline);
    context.fillStyle = context.strokeStyle = plot.colour("hill-wall");
    context.globalAlpha = 1;
    context.fill(shadow, "evenodd");
    context.stroke(outline);
    context.restore();
  }
}

/** @param {Plot} plot */
const hillScale = (plot) => Math.max(plot.textSize / 12, Math.min(1.5, plot.height / 260));

/** Words on a chip, above a place (side -1) or below it (1). It keeps inside the picture, and clear of the middle.
 * @param {Plot} plot @param {string} label @param {number} x @param {number} y @param {number} side @param {string} colour */
function drawChip(plot, label, x, y, side, colour) {
  const { context } = plot;
  const size = 12 * hillScale(plot);
  context.font = `${side < 0 ? 650 : 500} ${size}px ${getComputedStyle(context.canvas).fontFamily}`;
  const [wide, tall] = [context.measureText(label).width + 0.8 * size, 1.35 * size];
  const left = Math.max(plot.left + 2, Math.min(plot.left + plot.width - wide - 2, x - wide / 2));
  const highUp = side > 0 && y < plot.y(0.5); // words beneath such a place are clear already
  const clear = highUp ? -Infinity : Math.min(0.3 * plot.height, 4 * size);
  const middleAt = (/** @type {number} */ way) => plot.y(0) + way * Math.max(clear, way * (y - plot.y(0)) + 1.5 * size);
  const middle = Math.abs(middleAt(side) - plot.y(0)) + tall / 2 <= plot.height / 2 ? middleAt(side) : y - side * 1.5 * size;
  context.beginPath();
  context.moveTo(x, y + Math.sign(middle - y) * 0.6 * size);
  context.lineTo(x, middle - (Math.sign(middle - y) * tall) / 2);
  Object.assign(context, { strokeStyle: plot.colour(colour), lineWidth: 1, globalAlpha: 0.4 }).stroke();
  context.beginPath();
  context.roundRect(left, middle - tall / 2, wide, tall, tall / 2);
  Object.assign(context, { fillStyle: plot.colour("paper"), globalAlpha: 0.88 }).fill();
  Object.assign(context, { fillStyle: plot.colour(colour), globalAlpha: 1, textAlign: "center", textBaseline: "middle" });
  context.fillText(label, left + wide / 2, middle + 0.5);
}

/** A cross for the goal, and a ring for any other place. @param {Plot} plot @param {Spec} mark */
export function drawSpot(plot, mark) {
  const { context } = plot;
  const [x, y, size] = [plot.x(mark.x), plot.y(mark.y), 4 * hillScale(plot)];
  context.beginPath();
  if (mark.goal) {
    for (const lean of [-size, size]) {
      context.moveTo(x - size, y - lean);
      context.lineTo(x + size, y + lean);
    }
  } else if (mark.x || mark.y) context.arc(x, y, size, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: plot.colour("ink"), lineWidth: 2, lineCap: "round" }).stroke();
  if (mark.label) drawChip(plot, mark.label, x, y, 1, "ink");
}

/** An arrow in an arc, once the first step has been taken. It stays when the trail has faded.
 * @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
export function drawLeap(plot, mark, cursor) {
  if (!cursor.frame) return;
  const { context } = plot;
  const [[x0, y0], [x1, y1]] = [mark.from, mark.to].map(([x, y]) => [plot.x(x), plot.y(y)]);
  const [size, xTop, yTop] = [12 * hillScale(plot), (x0 + x1) / 2, Math.max(Math.min(y0, y1) - plot.height / 2, plot.top - plot.height / 8)];
  Object.assign(context, { strokeStyle: plot.colour(mark.colour), fillStyle: plot.colour(mark.colour), lineWidth: 1.5 });
  context.beginPath();
  context.moveTo(x0, y0);
  context.quadraticCurveTo(xTop, yTop, x1, y1);
  context.setLineDash([4, 4]);
  context.stroke();
  context.font = `500 ${size}px ${getComputedStyle(context.canvas).fontFamily}`;
  Object.assign(context, { textAlign: "center", textBaseline: "bottom" }).fillText(mark.label, xTop, (y0 + y1 + 2 * yTop) / 4 - 3);
  context.translate(x1, y1);
  context.rotate(Math.atan2(y1 - yTop, x1 - xTop));
  context.fill(new Path2D("M0 0L-9 4L-9 -4Z"));
}

/** The trail fades with the way travelled, so a smooth descent shows whole, and a wild one only its last swings.
 * @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
export function drawBall(plot, mark, cursor) {
  const { context } = plot;
  const [path, last, scale] = [mark.path.values, mark.path.shape[0] - 1, hillScale(plot)];
  const [frame, beyond] = mark.reading ? [Math.min(cursor.frame, last), cursor.glide] : [last, 0];
  const ball = [0, 1].map((i) => path[2 * frame + i] * (1 - beyond) + path[2 * Math.min(frame + 1, last) + i] * beyond);
  context.strokeStyle = context.fillStyle = plot.colour(mark.colour);
  let [[x, y], left] = [ball, TRAIL];
  for (let earlier = frame; earlier >= 0 && left > 0; earlier--) {
    const [toX, toY] = path.subarray(2 * earlier);
    const hop = Math.hypot(toX - x, toY - y);
    if (hop < 0.004 && earlier) continue;
    context.globalAlpha = 0.9 * (left / TRAIL) ** 1.5;
    context.lineWidth = scale * (1 + (mark.reading ? 2 : 1) * (left / TRAIL));
    context.beginPath();
    context.moveTo(plot.x(x), plot.y(y));
    context.lineTo(plot.x(toX), plot.y(toY));
    context.stroke();
    [x, y, left] = [toX, toY, left - Math.min(hop, LONGEST_HOP)];
  }
  context.beginPath();
  context.arc(plot.x(ball[0]), plot.y(ball[1]), scale * (mark.reading ? 7 : 5), 0, 2 * Math.PI);
  Object.assign(context, { globalAlpha: 1, strokeStyle: plot.colour("paper"), lineWidth: 2 }).fill();
  context.stroke();
  if (mark.reading) drawChip(plot, look(mark.reading, cursor), plot.x(ball[0]), plot.y(ball[1]), -1, mark.colour);
}
