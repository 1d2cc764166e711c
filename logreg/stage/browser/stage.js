// The stage: shows a scene at a step and a threshold, and plays it.
import { groupView } from "./blocks.js";
import { make } from "./controls.js";
import { Link } from "./link.js";
import { glide, unpack } from "./payload.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  playing = false;
  wantedFrame = 0;
  textSize = 12;
  fontFamily = "";
  /** @type {Scene} */
  #scene = /** @type {any} */ (null);
  /** @type {Map<string, Buffer>} */
  #buffers = new Map();
  /** @type {Map<string, string>} */
  #colours = new Map();
  #threshold = { position: 0, value: 0 };
  #clock = 0; // seconds into the playback
  #lastTick = 0;
  #frameRequest = 0;
  #root = groupView(this);
  /** @type {Element} */
  #page;
  /** @type {Tab | undefined} */
  #tab;
  /** The step in the address, until the run has reached it. @type {number | null} */
  #linkedStep;
  #listening = new AbortController();

  /** @param {HTMLElement} parent @param {{send: (request: Spec) => void, tab: Tab}} [app] none in a report */
  constructor(parent, app) {
    this.#tab = app?.tab;
    this.#linkedStep = app?.tab.step ?? null;
    this.element = make("div", "stage", parent);
    this.element.dataset.testid = "stage";
    this.element.append(this.#root.element);
    this.link = app && new Link(app.send, () => ({ held: [...this.#buffers.keys()], whole: !this.#atEnd }));
    const { signal } = this.#listening;
    this.#page = parent.closest("[data-testid=stMainBlockContainer]") ?? document.body;
    const pageWatcher = new ResizeObserver(() => requestAnimationFrame(() => this.#restyle()));
    pageWatcher.observe(this.#page);
    signal.onabort = () => pageWatcher.disconnect();
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      document.addEventListener(type, (event) => this.#presenterKey(event), { signal });
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#restyle(), { signal });
  }

  /** @param {Uint8Array} bytes */
  show(bytes) {
    const { scene, buffers, complete } = unpack(bytes, this.#buffers);
    if (scene.status) this.#tab?.tell(scene.status);
    if (!complete) {
      this.link?.receive({ ...scene, more: "now" });
      return;
    }
    const keepsPlace = this.#scene?.subject === scene.subject && !this.#atEnd;
    const linked = scene.step_in_address ? this.#linkedStep : null;
    const step = linked ?? (keepsPlace ? this.#scene.steps.values[this.wantedFrame] : Infinity);
    if (!scene.training || scene.steps.values.at(-1) > step) this.#linkedStep = null;
    [this.#scene, this.#buffers] = [scene, buffers];
    const frame = scene.steps.values.findLastIndex((/** @type {number} */ recorded) => recorded <= step);
    if (frame !== this.wantedFrame || !keepsPlace) this.#clock = scene.times.values[frame];
    this.wantedFrame = frame;
    this.playing &&= keepsPlace;
    this.link?.receive(frame < scene.first_frame ? { ...scene, more: "now" } : scene);
    if (!this.isChanging("threshold")) this.#threshold = { position: scene.threshold, value: scene.thresholdValue };
    this.element.classList.toggle("presenting", scene.presenting);
    this.#root.update(scene.root);
    if (!this.link?.unanswered.length) this.#tab?.expectAnswer(false);
    this.#restyle();
  }

  /** One click's changes. @param {Spec} changes */
  change(changes) {
    this.link?.beginGesture();
    this.drag(changes);
  }

  /** Changes that carry on the gesture under way. @param {Spec} changes */
  drag(changes) {
    this.link?.note(changes);
    this.link?.ask();
    this.#tab?.expectAnswer(true);
  }

  /** @param {string} name */
  isChanging(name) {
    return this.link?.isChanging(name) ?? false;
  }

  /** @param {number} position @param {number} value */
  setThreshold(position, value) {
    this.#threshold = { position, value };
    this.link?.note({ threshold: value });
    this.repaint();
  }

  /** @param {number} frame */
  seek(frame, playing = false) {
    this.#linkedStep = null;
    this.wantedFrame = Math.max(0, Math.min(this.#lastFrame, frame));
    this.#clock = this.#scene.times.values[this.wantedFrame];
    this.#lastTick = 0;
    this.playing = playing;
    if (this.wantedFrame < this.#scene.first_frame) this.link?.ask();
    this.repaint();
  }

  /** @param {number} frames */
  stepBy(frames) {
    this.seek(this.wantedFrame + frames);
  }

  togglePlay() {
    this.seek(this.#atEnd ? 0 : this.wantedFrame, !this.playing);
  }

  /** A `--stage-` colour, as the theme has it now. @param {string} name */
  colour(name) {
    const colour = this.#colours.get(name) ?? getComputedStyle(this.element).getPropertyValue(`--stage-${name}`);
    this.#colours.set(name, colour);
    return colour;
  }

  repaint() {
    this.#frameRequest ||= requestAnimationFrame((now) => this.#paint(now));
  }

  remove() {
    cancelAnimationFrame(this.#frameRequest);
    this.#listening.abort();
    this.link?.close();
    this.#tab?.expectAnswer(false);
    this.#root.remove?.();
    this.element.remove();
  }

  /** What the scene is of. A zoom lasts as long as this does. */
  get subject() {
    return this.#scene.subject;
  }

  get #lastFrame() {
    return this.#scene.steps.values.length - 1;
  }

  get #atEnd() {
    return !this.#scene || this.wantedFrame === this.#lastFrame;
  }

  #restyle() {
    if (!this.element.isConnected) return;
    const style = getComputedStyle(this.element);
    this.element.classList.toggle("dark", Number(style.color.match(/\d+/)?.[0]) > 128);
    [this.textSize, this.fontFamily] = [Math.round(parseFloat(style.fontSize) * 0.86), style.fontFamily];
    this.#colours.clear();
    // A full-screen scene leaves room for any message above it.
    const top = this.element.getBoundingClientRect().top - this.#page.getBoundingClientRect().top;
    this.element.style.setProperty("--stage-top", `${Math.round(top)}px`);
    this.repaint();
  }

  /** Moves the playhead on, and gives the share of the way to the next frame. @param {number} now */
  #tick(now) {
    const times = this.#scene.times.values;
    const waiting = this.wantedFrame < this.#scene.first_frame;
    if (this.#lastTick && !waiting) this.#clock += Math.min(0.1, (now - this.#lastTick) / 1000);
    this.#lastTick = now;
    while (!this.#atEnd && times[this.wantedFrame + 1] <= this.#clock) this.wantedFrame++;
    this.playing = !this.#atEnd;
    if (!this.playing) return 0;
    this.repaint();
    const [from, to] = [times[this.wantedFrame], times[this.wantedFrame + 1]];
    return waiting || calm.matches ? 0 : Math.max(0, (this.#clock - from) / (to - from));
  }

  /** @param {number} now */
  #paint(now) {
    this.#frameRequest = 0;
    if (!this.#scene) return;
    const { steps, first_frame: firstFrame, facts } = this.#scene;
    const share = this.playing ? this.#tick(now) : 0;
    const cursor = { frame: Math.max(this.wantedFrame, firstFrame), firstFrame, glide: share, threshold: this.#threshold.position };
    this.#root.paint?.(cursor);
    const paused = this.#scene.step_in_address && !this.playing && !this.#atEnd;
    if (this.#tab) this.#tab.step = this.#linkedStep ?? (paused ? steps.values[this.wantedFrame] : null);
    const step = +glide({ ...steps, by: ["step"] }, { ...cursor, firstFrame: 0 }).toFixed(3);
    for (const [name, value] of Object.entries({ ...facts, step, threshold: this.#threshold.value })) {
      this.element.setAttribute(`data-${name}`, `${value}`);
    }
  }

  /** @param {KeyboardEvent} event */
  #presenterKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!this.#scene?.presenting || target.matches("select, textarea, input:not([type=range])")) return;
    /** @type {Record<string, () => void>} */
    const actions = { " ": () => this.togglePlay(), Escape: () => this.change({ presenting: false }) };
    if (!target.matches("input")) Object.assign(actions, { ArrowLeft: () => this.stepBy(-1), ArrowRight: () => this.stepBy(1) });
    if (!(event.key in actions)) return;
    event.preventDefault();
    if (event.type === "keydown") actions[event.key]();
  }
}
