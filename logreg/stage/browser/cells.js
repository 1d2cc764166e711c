// Draws the cells of a grid, which sit at whole numbers, in the theme's own solid colours.

/** @param {Plot} plot @param {Spec} mark */
export function drawCells(plot, mark) {
  const { context } = plot;
  const [wide, tall] = [plot.x(1) - plot.x(0), plot.y(0) - plot.y(1)];
  const [pale, strong] = [plot.colour(`${mark.colour}-pale`), plot.colour(mark.colour)];
  mark.strengths.values.forEach((/** @type {number} */ strength, /** @type {number} */ cell) => {
    const [left, top] = [plot.x(mark.x.values[cell] - 0.5), plot.y(mark.y.values[cell] + 0.5)];
    context.beginPath();
    context.roundRect(left + 0.75, top + 0.75, wide - 1.5, tall - 1.5, 2);
    Object.assign(context, { fillStyle: pale, globalAlpha: 1 }).fill();
    Object.assign(context, { fillStyle: strong, globalAlpha: strength }).fill();
  });
}
