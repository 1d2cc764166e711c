// The model's score over a plane: its shading and its level lines.
import { glide, look, multiply } from "./payload.js";

/** Scores on the grid, row by row from the bottom, spread from the few nodes that Python scored.
 * @param {Spec} mark @param {Cursor} cursor */
function gridScores(mark, cursor) {
  const alongRows = multiply(mark.across.values, glide(mark.nodes, cursor), mark.across.shape[1]);
  return multiply(mark.up.values, alongRows, mark.up.shape[1]);
}

/** @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
export function drawShading(plot, mark, cursor) {
  const [columns, rows] = [mark.across.shape[0], mark.up.shape[0]];
  const scores = gridScores(mark, cursor);
  const shades = new Uint32Array(mark.shades.values.buffer);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const last = shades.length - 1;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const shade = Math.round((scores[row * columns + column] / mark.reach + 1) * (last / 2));
      pixels[(rows - 1 - row) * columns + column] = shades[Math.max(0, Math.min(last, shade))];
    }
  }
  const tile = (mark.tile ??= Object.assign(document.createElement("canvas"), { width: columns, height: rows }));
  tile.getContext("2d").putImageData(image, 0, 0);
  const [left, right, bottom, top] = [...mark.x.map(plot.x), ...mark.y.map(plot.y)];
  plot.context.drawImage(tile, 0.5, 0.5, columns - 1, rows - 1, left, top, right - left, bottom - top);
}

/** @param {Plot} plot @param {Spec} mark @param {Cursor} cursor */
export function drawContour(plot, mark, cursor) {
  const [columns, rows] = [mark.across.shape[0], mark.up.shape[0]];
  const [left, right, bottom, top] = [...mark.x.map(plot.x), ...mark.y.map(plot.y)];
  const { context } = plot;
  // Where the line was in the last few steps, so that a still picture shows it swinging.
  const { count = 0, firstFrame = 0, nodes = null } = mark.echoes ?? {};
  for (let back = Math.min(count, cursor.frame - firstFrame); back > 0; back--) {
    context.globalAlpha = 0.42 - (0.3 * back) / count;
    drawContour(plot, { ...mark, nodes, echoes: null, width: 1.25 }, { ...cursor, firstFrame, frame: cursor.frame - back, glide: 0 });
    context.globalAlpha = 1;
  }
  // Kept, for the handles that sit on it.
  mark.paths = levelLines(gridScores(mark, cursor), columns, look(mark.level, cursor)).map((path) =>
    path.map(([column, row]) => [left + ((right - left) * column) / (columns - 1), bottom + ((top - bottom) * row) / (rows - 1)]));
  context.beginPath();
  for (const path of mark.paths) {
    context.moveTo(path[0][0], path[0][1]);
    for (const [x, y] of path) context.lineTo(x, y);
  }
  context.strokeStyle = plot.colour(mark.colour);
  context.lineWidth = mark.width ?? (mark.dashed ? 2 : 2.5);
  context.setLineDash(mark.dashed ? [7, 6] : []);
  context.stroke();
}

/** Marching squares, joined into whole lines so that dashes run on. An edge is 2 * its first corner, + 1 if upright.
 * @param {Float64Array} grid @param {number} columns @param {number} level @returns {number[][][]} */
function levelLines(grid, columns, level) {
  /** @type {Map<number, number>} */
  const next = new Map();
  for (let corner = 0; corner < grid.length - columns - 1; corner++) {
    if (corner % columns === columns - 1) continue;
    const a = grid[corner] >= level, b = grid[corner + 1] >= level;
    const c = grid[corner + columns + 1] >= level, d = grid[corner + columns] >= level;
    if (a === b && b === c && c === d) continue;
    const high = [a, b, c, d, a];
    const edges = [2 * corner, 2 * corner + 3, 2 * (corner + columns), 2 * corner + 1];
    const falling = edges.filter((_, side) => high[side] && !high[side + 1]);
    edges.filter((_, side) => !high[side] && high[side + 1]).forEach((edge, i) => next.set(edge, falling[i]));
  }
  /** @param {number} edge */
  const crossing = (edge) => {
    const [corner, upright] = [edge >> 1, edge & 1];
    const share = (level - grid[corner]) / (grid[corner + (upright ? columns : 1)] - grid[corner]);
    return [(corner % columns) + (upright ? 0 : share), Math.floor(corner / columns) + (upright ? share : 0)];
  };
  const entered = new Set(next.values());
  const openEndsFirst = [...next.keys()].sort((one, other) => +entered.has(one) - +entered.has(other));
  return openEndsFirst.map((edge) => {
    const path = [crossing(edge)];
    for (let to; (to = next.get(edge)) !== undefined; edge = to) {
      next.delete(edge);
      path.push(crossing(to));
    }
    return path;
  });
}
