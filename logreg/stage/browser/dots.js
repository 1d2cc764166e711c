// Rows as dots. Each kind of dot is drawn once and then stamped, which keeps 1,500 of them within a frame.
import { glide, look, multiply } from "./payload.js";

/** @type {Map<string, HTMLCanvasElement[]>} */
const stampSets = new Map();
const [YES, HOLLOW, WRONG, RING] = [1, 2, 4, 8];

/** @param {Plot} plot @param {number} radius */
function stampsFor(plot, radius) {
  const key = [plot.ratio, radius, plot.colour("ink"), plot.colour("paper")].join();
  const stamps = stampSets.get(key) ?? Array.from({ length: RING + 1 }, (_, kind) => makeStamp(plot, radius, kind));
  stampSets.set(key, stamps);
  return stamps;
}

/** @param {Plot} plot @param {number} radius @param {number} kind */
function makeStamp(plot, radius, kind) {
  const size = 2 * Math.ceil((radius + (kind === RING ? 5 : 3)) * plot.ratio);
  const stamp = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  pen.setTransform(plot.ratio, 0, 0, plot.ratio, size / 2, size / 2);
  pen.lineJoin = "round";
  if (kind === RING) {
    pen.arc(0, 0, radius + 3.5, 0, 2 * Math.PI);
    pen.strokeStyle = plot.colour("batch");
    pen.lineWidth = 2;
    pen.stroke();
    return stamp;
  }
  if (kind & YES) for (const [x, y] of [[0, -1.35], [1.25, 0.9], [-1.25, 0.9]]) pen.lineTo(x * radius, y * radius);
  else pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.closePath();
  const colour = plot.colour(kind & YES ? "yes" : "no");
  pen.strokeStyle = plot.colour(kind & WRONG ? "mistake" : "paper");
  pen.lineWidth = kind & WRONG ? radius * 0.45 : 1;
  pen.stroke();
  pen.fillStyle = colour;
  pen.fill();
  if (kind & HOLLOW) {
    pen.beginPath();
    pen.arc(0, 0, radius * 0.5, 0, 2 * Math.PI);
    pen.fillStyle = plot.colour("paper");
    pen.fill();
  }
  return stamp;
}

/** @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
export function drawDots(plot, mark, cursor) {
  const [x, y, yes, outside] = [mark.x.values, mark.y.values, mark.yes.values, mark.outside.values];
  const scores = (mark.scores = multiply(mark.rows.values, glide(mark.weights, cursor), mark.rows.shape[1])); // kept, for the tip
  const level = look(mark.level, cursor);
  const batch = cursor.stepping && look(mark.batch, cursor);
  const crowding = Math.sqrt((plot.width * plot.height) / x.length);
  const stamps = stampsFor(plot, Math.round(2 * Math.max(2.5, Math.min(5.5, crowding / 6))) / 2);
  const { context, ratio } = plot;
  context.resetTransform();
  /** @param {number} dot @param {number} kind */
  const put = (dot, kind) => {
    const half = stamps[kind].width / 2;
    context.drawImage(stamps[kind], Math.round(plot.x(x[dot]) * ratio) - half, Math.round(plot.y(y[dot]) * ratio) - half);
  };
  // In the order of the rows: with mistakes on top, a crowded side would take the colour of the other class.
  context.globalAlpha = 0.88;
  for (let dot = 0; dot < x.length; dot++) {
    put(dot, yes[dot] * YES + outside[dot] * HOLLOW + (+(scores[dot] >= level) === yes[dot] ? 0 : WRONG));
  }
  context.globalAlpha = mark.ringOpacity;
  if (batch) for (let dot = 0; dot < x.length; dot++) if (batch[dot >> 3] & (128 >> (dot & 7))) put(dot, RING);
}
