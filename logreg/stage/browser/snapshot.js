// Paints a part of the stage, as it is laid out now, onto a canvas: boxes, words, swatches and charts.

const MARGIN = 14; // pixels
/** They mean nothing in a picture. */
const LEFT_OUT = ".card button:not(.value, .name), .icon, .link, .about, .menu, .toggle, .tabs, .pad, .pen, .ring, .dot-tip, progress, .hoverlayer";
/** Their background hides what scrolls beneath them. */
const FLOATING = ".foot, .playhead, .controls, .knobs";

/** The panels on screen. @param {HTMLElement} stage @returns {{name: string, element: HTMLElement}[]} */
export function panelsOf(stage) {
  const cards = /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(".card:not(.awaiting), :has(> .heading):not(.card, .card *)")]);
  return cards.filter(isShown).map((element) => ({ element, name: element.querySelector(".title")?.textContent ?? "" }));
}

/** @param {Element} element */
function isShown(element) {
  const folded = element.parentElement?.closest("details:not([open])") && !element.closest("summary");
  return !folded && element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";
}

/** @param {import("./stage.js").Stage} stage @param {HTMLElement} part @param {string} name for a part with no title @returns {Promise<Blob>} */
export async function snapshot(stage, part, name) {
  const drawings = new Map(await Promise.all([...part.querySelectorAll("svg")].filter(isShown).map(async (svg) => /** @type {const} */ ([svg, await withoutWords(svg)]))));
  const box = part.getBoundingClientRect(), style = getComputedStyle(part), line = 1.7 * parseFloat(style.fontSize);
  const [title, caption] = part === stage.element ? ["", ""] : [part.querySelector(".title") ? "" : name, playheadWords(stage.element)];
  const [above, below] = [MARGIN + (title ? line : 0), MARGIN + (caption ? line : 0)];
  const ratio = Math.max(devicePixelRatio, part === stage.element ? 2 : 3);
  const canvas = Object.assign(document.createElement("canvas"), { width: ratio * (box.width + 2 * MARGIN), height: ratio * (box.height + above + below) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = stage.colour("paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(ratio, 0, 0, ratio, ratio * (MARGIN - box.left), ratio * (above - box.top));
  stage.whileSharpened(ratio, () => paintElement(pen, part, drawings, stage));
  Object.assign(pen, { font: `650 ${style.fontSize} ${style.fontFamily}`, fillStyle: style.color }).fillText(title, box.left, box.top - 0.4 * line);
  Object.assign(pen, { font: `${style.fontSize} ${style.fontFamily}`, fillStyle: stage.colour("muted") }).fillText(caption, box.left, box.bottom + 0.8 * line, box.width);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}

/** A panel by itself would not say at which step and threshold it stands. @param {HTMLElement} stage */
function playheadWords(stage) {
  return [...stage.querySelectorAll(".transport input[type=range], input.threshold")].map((input) => `${input.ariaLabel} ${input.ariaValueText}`).join("  ·  ");
}

/** An image cannot use the page's fonts, so its words are painted apart. @param {SVGSVGElement} svg */
async function withoutWords(svg) {
  const copy = /** @type {Element} */ (svg.cloneNode(true));
  copy.querySelectorAll(`text, ${LEFT_OUT}`).forEach((each) => each.remove());
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}` });
  await image.decode();
  return image;
}

/** @param {CSSStyleDeclaration} style */
const fontOf = (style) => `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

/** @param {CanvasRenderingContext2D} pen @param {Element} element @param {Map<Element, HTMLImageElement>} drawings @param {import("./stage.js").Stage} stage */
function paintElement(pen, element, drawings, stage) {
  const style = getComputedStyle(element), box = element.getBoundingClientRect();
  if (element.matches(LEFT_OUT) || (style.display !== "contents" && !isShown(element))) return;
  pen.save();
  pen.globalAlpha *= +style.opacity;
  if (!element.matches(`${FLOATING}, input[type=range]`)) paintBox(pen, box, style);
  if (style.overflowX !== "visible") pen.clip(pathOf(box));
  const image = element instanceof HTMLCanvasElement && element.width ? element : drawings.get(element);
  if (image) pen.drawImage(image, box.left, box.top, box.width, box.height);
  if (element instanceof SVGElement) element.querySelectorAll("text").forEach((text) => text.closest(LEFT_OUT) || paintChartWords(pen, text));
  else if (element.matches("input[type=range]")) paintSlider(pen, box, +style.getPropertyValue("--filled"), stage);
  else if (element.matches("select, input, textarea")) paintChoice(pen, /** @type {any} */ (element), style);
  else {
    paintSwatch(pen, element);
    for (const node of element.childNodes) {
      if (node instanceof Element) paintElement(pen, node, drawings, stage);
      else if (node instanceof Text && !element.matches("details")) paintWords(pen, node, style);
    }
  }
  pen.restore();
}

/** @param {DOMRect} box */
function pathOf(box, radius = 0, inset = 0) {
  const path = new Path2D();
  path.roundRect(box.left + inset, box.top + inset, box.width - 2 * inset, box.height - 2 * inset, Math.max(0, radius - inset));
  return path;
}

/** @param {CanvasRenderingContext2D} pen @param {DOMRect} box @param {CSSStyleDeclaration} style */
function paintBox(pen, box, style) {
  const length = (/** @type {string} */ text, /** @type {number} */ whole) => parseFloat(text) * (text.endsWith("%") ? whole / 100 : 1);
  const radius = length(style.borderTopLeftRadius, box.width);
  const corners = style.clipPath.match(/^polygon\((.*)\)/)?.[1].split(", ").map((corner) => corner.split(" "));
  const shape = corners ? new Path2D(`M${corners.map(([x, y]) => [box.left + length(x, box.width), box.top + length(y, box.height)]).join("L")}Z`) : pathOf(box, radius);
  Object.assign(pen, { fillStyle: style.backgroundColor }).fill(shape);
  const stops = style.backgroundImage.startsWith("linear-gradient") ? style.backgroundImage.match(/(rgba?|color)\(.*?\)/g) : null;
  if (stops) {
    const gradient = pen.createLinearGradient(box.left, 0, box.right, 0);
    stops.forEach((colour, at) => gradient.addColorStop(at / (stops.length - 1), colour));
    Object.assign(pen, { fillStyle: gradient }).fill(shape);
  }
  const sides = ["top", "right", "bottom", "left"].map((side) => ["width", "color", "style"].map((part) => style.getPropertyValue(`border-${side}-${part}`)));
  const [{ left, top, right, bottom }, even] = [box, sides.every((side) => `${side}` === `${sides[0]}`)];
  sides.slice(0, even ? 1 : 4).forEach(([width, strokeStyle, dashes], side) => {
    const half = parseFloat(width) / 2;
    if (!half) return;
    const edges = [`M${left} ${top + half}H${right}`, `M${right - half} ${top}V${bottom}`, `M${left} ${bottom - half}H${right}`, `M${left + half} ${top}V${bottom}`];
    pen.setLineDash(dashes === "solid" ? [] : [5, 3]);
    Object.assign(pen, { strokeStyle, lineWidth: 2 * half }).stroke(even ? pathOf(box, radius, half) : new Path2D(edges[side]));
  });
}

/** A legend's swatch is a `::before`, which cannot be measured, so it goes before the words, or else in the middle.
 * @param {CanvasRenderingContext2D} pen @param {Element} element */
function paintSwatch(pen, element) {
  const style = getComputedStyle(element, "::before"), words = element.firstElementChild?.getClientRects()[0];
  if (style.content !== '""') return;
  const [width, height] = [parseFloat(style.width), Math.max(parseFloat(style.height), parseFloat(style.borderTopWidth))];
  pen.save();
  pen.globalAlpha *= +style.opacity;
  const box = words ?? element.getBoundingClientRect();
  const left = words ? words.left - parseFloat(style.marginRight) - width : box.left + (box.width - width) / 2;
  paintBox(pen, new DOMRect(left, box.top + (box.height - height) / 2, width, height), style);
  pen.restore();
}

/** Word by word, each where the browser put it. @param {CanvasRenderingContext2D} pen @param {Text} node @param {CSSStyleDeclaration} style */
function paintWords(pen, node, style) {
  Object.assign(pen, { font: fontOf(style), fillStyle: style.color });
  const range = document.createRange();
  /** @param {string} word @param {number} start */
  const paint = (word, start) => {
    range.setStart(node, start);
    range.setEnd(node, start + word.length);
    const boxes = [...range.getClientRects()].filter((box) => box.width), letters = [...word];
    if (boxes.some((box) => box.top !== boxes[0].top) && letters.length > 1) { // it is broken over two lines
      return letters.forEach((letter, at) => paint(letter, start + letters.slice(0, at).join("").length));
    }
    if (!boxes.length) return;
    const { left, top, width } = range.getBoundingClientRect();
    pen.fillText(style.textTransform === "uppercase" ? word.toUpperCase() : word, left, top + pen.measureText(word).fontBoundingBoxAscent, width);
  };
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) paint(word, index);
}

/** @param {CanvasRenderingContext2D} pen @param {SVGTextContentElement} text */
function paintChartWords(pen, text) {
  let letter = 0;
  for (const node of text.childNodes) {
    if (node instanceof SVGTextContentElement) paintChartWords(pen, node);
    else if (node.textContent?.trim() && letter < text.getNumberOfChars()) {
      const [style, { x, y }] = [getComputedStyle(text), text.getStartPositionOfChar(letter)];
      const { a, b, c, d, e, f } = /** @type {DOMMatrix} */ (text.getScreenCTM());
      pen.save();
      pen.transform(a, b, c, d, e, f);
      Object.assign(pen, { font: fontOf(style), fillStyle: style.fill, globalAlpha: +style.opacity }).fillText(node.textContent, x, y);
      pen.restore();
    }
    letter += node.textContent?.length ?? 0;
  }
}

/** @param {CanvasRenderingContext2D} pen @param {DOMRect} box @param {number} filled @param {import("./stage.js").Stage} stage */
function paintSlider(pen, box, filled, stage) {
  const [middle, radius] = [box.top + box.height / 2, box.height / 3];
  const thumb = radius + filled * (box.width - 2 * radius);
  Object.assign(pen, { fillStyle: stage.colour("line") }).fillRect(box.left, middle - 2, box.width, 4);
  Object.assign(pen, { fillStyle: stage.colour("accent") }).fillRect(box.left, middle - 2, thumb, 4);
  pen.fill(pathOf(new DOMRect(box.left + thumb - radius, middle - radius, 2 * radius, 2 * radius), radius));
}

/** @param {CanvasRenderingContext2D} pen @param {HTMLSelectElement} input @param {CSSStyleDeclaration} style */
function paintChoice(pen, input, style) {
  const box = input.getBoundingClientRect(), words = input.selectedOptions?.[0]?.text ?? input.value;
  pen.clip(pathOf(box));
  Object.assign(pen, { font: fontOf(style), fillStyle: style.color, textBaseline: "middle" }).fillText(words, box.left + 8, box.top + box.height / 2 + 1);
}
