// The stage: shows a scene at a step and a threshold, and plays it.
import { groupView } from "./blocks.js";
import { make } from "./controls.js";
import { Link } from "./link.js";
import { glide, unpack, wording } from "./payload.js";
import { Prefetcher } from "./prefetch.js";

/** @typedef {import("./store.js").SceneStore} Store */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The last recorded step up to this one. @param {Scene} scene @param {number} step */
const frameAt = (scene, step) => scene.steps.values.findLastIndex((/** @type {number} */ recorded) => recorded <= step);

export class Stage {
  playing = false;
  wantedFrame = 0;
  width = 0;
  textSize = 12;
  /** Canvas pixels for each of the page's, if more than the screen's. */
  sharpness = 0;
  fontFamily = "";
  /** What the pointer does on a drawing. @type {Spec | null} */
  tool = null;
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
  #wantedStep = Infinity; // a run that is training may not have reached it yet
  #stepped = false; // whether the playhead has been moved by hand
  /** The store's scene that is wanted next, and the changes that are not on show yet. @type {{store: Store, entry: Spec, changes: Spec} | null} */
  #coming = null;
  /** Whether the picture on show came from a store, for the newest change. */
  #early = false;
  /** The buffers that the server was last told of. @type {Map<string, Buffer>} */
  #promised = new Map();
  /** The run whose history is wanted before the playhead needs it. @type {string | null} */
  #historyOf = null;
  #listening = new AbortController();

  /** @param {HTMLElement} parent @param {{send: (request: Spec) => void, tab: Tab}} [app] none in a document
   * @param {Store} [store] scenes that can be shown without asking */
  constructor(parent, app, store) {
    this.store = store;
    this.#tab = app?.tab;
    this.element = make("div", "stage", parent);
    this.element.dataset.testid = "stage";
    Object.assign(this.element, { stage: this }); // for the Save menu's pictures
    this.element.append(this.#root.element);
    this.link = app && new Link(app.send, () => this.#needs());
    this.prefetcher = app && new Prefetcher(this);
    const { signal } = this.#listening;
    this.#page = parent.closest("[data-testid=stMainBlockContainer]") ?? document.body;
    const pageWatcher = new ResizeObserver(() => requestAnimationFrame(() => this.#restyle()));
    pageWatcher.observe(this.#page);
    signal.onabort = () => pageWatcher.disconnect();
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      document.addEventListener(type, (event) => this.#presenterKey(event), { signal, capture: true });
    }
    for (const type of ["pointerup", "pointercancel", "keyup"]) document.addEventListener(type, () => this.letGo(), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#restyle(), { signal });
  }

  /** An answer from the server, or a document's one scene. @param {Uint8Array} bytes */
  show(bytes) {
    const { scene, buffers, complete } = unpack(bytes, new Map([...this.#promised, ...this.#buffers]));
    const link = this.link;
    if (!link) return this.#present(scene, buffers);
    if (scene.status) this.#tab?.tell(scene.status);
    const lacking = !complete || (this.#lacksWantedStep(scene) && scene.more !== "now");
    const current = link.isCaughtUpBy(scene);
    if (lacking && complete) this.#historyOf = scene.run;
    if (complete) this.prefetcher?.receive(scene, buffers, current);
    link.receive(lacking ? { ...scene, more: "now" } : scene);
    if (lacking) return;
    // An early picture stays until the server has heard of it, and has trained its run.
    const behind = link.unanswered.some((move) => move.early) || (this.#early && scene.training && scene.prefetch.kept);
    if (!behind) {
      [this.#early, this.#coming] = [false, null];
      this.#present(scene, buffers);
    }
    if (current) this.#tab?.expectAnswer(false);
  }

  /** @param {Scene} scene @param {Map<string, Buffer>} buffers @param {boolean} restyled whether the page around it may have changed */
  #present(scene, buffers, restyled = true) {
    if (this.#isNewRun(scene)) this.#open(scene);
    [this.#scene, this.#buffers] = [scene, buffers];
    const frame = frameAt(scene, this.#wantedStep);
    if (frame !== this.wantedFrame || !this.playing) this.#clock = scene.times.values[frame];
    this.wantedFrame = frame;
    if (this.#atEnd) this.#wantedStep = Infinity;
    if (this.store) this.#threshold = this.store.threshold;
    else if (!this.isChanging("threshold")) this.#threshold = { position: scene.threshold, value: scene.thresholdValue };
    this.element.classList.toggle("presenting", scene.presenting);
    this.#root.update(scene.root);
    if (restyled) this.#restyle();
    else this.repaint();
  }

  /** One click's changes. @param {Spec} changes */
  change(changes) {
    this.link?.beginGesture();
    this.drag(changes);
    this.letGo();
  }

  /** The gesture is over. */
  letGo() {
    this.link?.sendTheRest();
    this.prefetcher?.letGo();
  }

  /** Changes that carry on the gesture under way. @param {Spec} changes */
  drag(changes) {
    const link = this.link;
    const held = this.#consult(link ? this.prefetcher?.storeFor(changes, link.gesture) : this.store, changes);
    if (!link) return;
    [this.#early, this.#historyOf] = [held, null];
    link.note(changes, held);
    if (held) link.askAtPause();
    else link.ask();
    this.#tab?.expectAnswer(true);
  }

  /** The pointer or the focus has come to Play or Step, so the run's history is about to be needed. */
  expectPlayback() {
    this.#historyOf = this.#scene.run;
    if (this.#scene.first_frame) this.link?.ask();
  }

  /** @param {string} name */
  isChanging(name) {
    return name in (this.#coming?.changes ?? {}) || !!this.link?.isChanging(name);
  }

  /** @param {number} position @param {number} value */
  setThreshold(position, value) {
    this.#threshold = { position, value };
    this.link?.note({ threshold: value });
    this.repaint();
  }

  /** @param {number} frame */
  seek(frame, playing = false) {
    this.#moveTo(Math.max(0, Math.min(this.#lastFrame, frame)));
    this.#clock = this.#scene.times.values[this.wantedFrame];
    this.#lastTick = 0;
    [this.playing, this.#stepped, this.#historyOf] = [playing, !playing, this.#scene.run];
    if (this.wantedFrame < this.#scene.first_frame || (playing && this.#scene.training)) this.link?.ask();
    this.repaint();
  }

  /** @param {number} frames */
  stepBy(frames) {
    this.seek(this.wantedFrame + frames);
  }

  togglePlay() {
    this.seek(this.#wantedStep === Infinity ? 0 : this.wantedFrame, !this.playing);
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

  /** Paints the same picture more finely for as long as `use` takes. @param {number} sharpness @param {() => void} use */
  whileSharpened(sharpness, use) {
    this.sharpness = sharpness;
    cancelAnimationFrame(this.#frameRequest);
    this.#paint(performance.now());
    this.sharpness = 0;
    this.repaint();
    use();
  }

  remove() {
    cancelAnimationFrame(this.#frameRequest);
    this.#listening.abort();
    this.link?.close();
    this.prefetcher?.close();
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
    return this.wantedFrame === this.#lastFrame && !this.#scene.training;
  }

  #needs() {
    this.#promised = this.#buffers;
    const scene = this.#scene;
    const inUse = scene && (this.#wantedStep < Infinity || (scene.run && !scene.first_frame && this.#lastFrame));
    const historyOf = this.#historyOf ?? (inUse ? scene.run : null);
    return { held: [...this.#buffers.keys()], historyOf, width: this.width, prefetched: this.prefetcher?.token };
  }

  /** Shows the scene that these changes lead to. False if it is not held. @param {Store | undefined} store @param {Spec} changes */
  #consult(store, changes) {
    const [entry, busy] = [store?.follow(changes), this.#coming];
    if (!store || !entry) return false;
    this.#coming = { store, entry, changes: { ...busy?.changes, ...changes } };
    if (!busy) this.#showComing();
    return true;
  }

  /** One scene is unpacked at a time, and then the newest. */
  async #showComing() {
    while (this.#coming) {
      /** @type {Spec} */
      const wanted = this.#coming;
      const { scene, buffers } = await wanted.store.unpack(wanted.entry);
      if (!this.#coming) return; // the server's answer has overtaken it
      if (this.#coming === wanted) this.#coming = null;
      if (this.#lacksWantedStep(scene)) {
        this.#early = false;
        this.link?.ask();
      } else this.#present(scene, buffers, !this.#scene);
    }
  }

  /** @param {Scene} scene */
  #isNewRun(scene) {
    return scene.subject !== this.#scene?.subject || scene.run !== this.#scene.run;
  }

  /** The step that a scene would be shown at. @param {Scene} scene */
  #stepIn(scene) {
    return this.#isNewRun(scene) ? this.#linkedStep(scene) ?? (scene.opens_at_start ? 0 : Infinity) : this.#wantedStep;
  }

  /** @param {Scene} scene */
  #linkedStep(scene) {
    return scene.step_in_address && !this.#scene ? this.#tab?.step : null;
  }

  /** @param {Scene} scene */
  #lacksWantedStep(scene) {
    return frameAt(scene, this.#stepIn(scene)) < scene.first_frame;
  }

  /** Puts the playhead where a new run opens. Play may have been pressed before its start arrived. @param {Scene} scene */
  #open(scene) {
    if (scene.opens_at_top && scene.subject !== this.#scene?.subject) this.#page.closest("[data-testid=stMain]")?.scrollTo(0, 0);
    this.#wantedStep = this.#stepIn(scene);
    this.playing = scene.plays || (this.playing && scene.opens_at_start);
    this.#stepped = !!this.#linkedStep(scene) && !scene.opens_at_start;
  }

  /** @param {number} frame */
  #moveTo(frame) {
    this.wantedFrame = frame;
    this.#wantedStep = this.#atEnd ? Infinity : this.#scene.steps.values[frame];
  }

  /** The step that the address must name for a link to give this picture, if any. */
  get #stepForAddress() {
    const { steps, step_in_address: named, opens_at_start: opensAtStart } = this.#scene;
    if (!named || this.playing) return null;
    return this.#wantedStep < Infinity ? this.#wantedStep : opensAtStart ? steps.values.at(-1) : null;
  }

  #restyle() {
    if (!this.element.isConnected) return;
    const style = getComputedStyle(this.element);
    this.element.classList.toggle("dark", Number(style.color.match(/\d+/)?.[0]) > 128);
    [this.textSize, this.fontFamily] = [Math.round(parseFloat(style.fontSize) * 0.86), style.fontFamily];
    this.#colours.clear();
    // A full-screen scene leaves room for any message above it.
    const box = this.element.getBoundingClientRect();
    const top = box.top - this.#page.getBoundingClientRect().top;
    this.width = Math.round(box.width);
    this.element.style.setProperty("--stage-top", `${Math.round(top)}px`);
    this.repaint();
  }

  /** Moves the playhead on, and gives the share of the way to the next frame. @param {number} now */
  #tick(now) {
    const times = this.#scene.times.values;
    const waiting = () => this.wantedFrame < this.#scene.first_frame || this.wantedFrame === this.#lastFrame;
    if (this.#lastTick && !waiting()) this.#clock += Math.min(0.1, (now - this.#lastTick) / 1000);
    this.#lastTick = now;
    while (times[this.wantedFrame + 1] <= this.#clock) this.#moveTo(this.wantedFrame + 1);
    this.playing = !this.#atEnd;
    if (!this.playing) return 0;
    this.repaint();
    const [from, to] = [times[this.wantedFrame], times[this.wantedFrame + 1]];
    return waiting() || calm.matches ? 0 : Math.max(0, (this.#clock - from) / (to - from));
  }

  /** @param {number} now */
  #paint(now) {
    this.#frameRequest = 0;
    if (!this.#scene) return;
    const { steps, first_frame: firstFrame, facts } = this.#scene;
    const share = this.playing ? this.#tick(now) : 0;
    const stepping = this.playing || (this.#stepped && !this.#atEnd);
    const cursor = { frame: Math.max(this.wantedFrame, firstFrame), firstFrame, glide: share, threshold: this.#threshold.position, stepping };
    this.element.classList.toggle("stepping", stepping);
    this.#root.paint?.(cursor);
    if (this.#tab) this.#tab.step = this.#stepForAddress;
    const step = +glide({ ...steps, by: ["step"] }, { ...cursor, firstFrame: 0 }).toFixed(3);
    for (const [name, value] of Object.entries({ ...facts, step, threshold: this.#threshold.value })) {
      this.element.setAttribute(`data-${name}`, typeof value === "object" ? wording(value, cursor) : `${value}`);
    }
  }

  /** These keys work whatever has the focus. A slider keeps the up and down arrows. @param {KeyboardEvent} event */
  #presenterKey(event) {
    const typing = event.target instanceof Element && event.target.matches(".typed-value");
    if (!this.#scene?.presenting || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const [back, forward] = [() => this.stepBy(-1), () => this.stepBy(1)];
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => event.repeat || this.togglePlay(), Escape: () => this.change({ presenting: false }),
      ArrowLeft: back, PageUp: back, ArrowRight: forward, PageDown: forward,
      ...(/** @type {HTMLElement} */ (event.target).matches("input[type=range]") ? {} : { ArrowUp: back, ArrowDown: forward }),
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown") actions[event.key]();
  }
}
