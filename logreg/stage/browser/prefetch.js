// Fetches the scenes at a slider's other stops before it gets there. Python's side is state/prefetch.py.
import { SceneStore } from "./store.js";

const ADDRESS = "stage-scenes";
const UNAIMED_MS = 1000; // with no pointer to go by, as on a tablet, a slider is filled in after this long
const [SOONEST_RETRY_MS, LATEST_RETRY_MS] = [100, 4000]; // while the server is busy
const FIRST_STOPS = 2; // the neighbours come by themselves, and so sooner

/** The scenes that one gesture can lead to from one work, by slider.
 * @typedef {{token: string, width: number, buffers: Map<string, Buffer>, stores: Map<string, SceneStore>, full: Set<string>}} Prefetched */

export class Prefetcher {
  /** For the next gesture. @type {Prefetched | null} */
  #offered = null;
  /** For the gesture under way. @type {Prefetched | null} */
  #kept = null;
  #gesture = "";
  #holding = false;
  /** @type {HTMLInputElement | null} */
  #slider = null;
  #timer = 0;
  #retry = 0;
  #fetching = false;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Of the scenes that the gesture under way may show. */
  get token() {
    return this.#kept?.token ?? null;
  }

  /** The slider that is likely to move next. Until there is one, the stage's first counts. @param {HTMLInputElement} input */
  aim(input) {
    this.#slider = input;
    this.#fetchAfter(0);
  }

  /** @param {Scene} scene from the server @param {Map<string, Buffer>} buffers @param {boolean} current whether it has heard every change */
  receive({ prefetch: { offered, kept, gesture } }, buffers, current) {
    const empty = (/** @type {string} */ token) => ({ token, width: 0, buffers, stores: new Map(), full: new Set() });
    if (!this.token || (this.token !== offered && this.token !== kept)) this.#kept = kept && gesture === this.#gesture ? empty(kept) : null;
    if (!current || !offered) this.#offered = null;
    else if (offered !== this.#offered?.token) this.#offered = offered === this.token ? this.#kept : empty(offered);
    this.#fetchAfter(this.#slider?.matches(":hover, :focus") ? 0 : UNAIMED_MS);
  }

  /** Where the scene after these changes may be found. @param {Spec} changes @param {string} gesture */
  storeFor(changes, gesture) {
    if (gesture !== this.#gesture) [this.#gesture, this.#kept, this.#holding] = [gesture, this.#offered, true];
    this.#offered = null;
    const [name, ...others] = Object.keys(changes);
    return others.length || this.#kept?.width !== this.stage.width ? undefined : this.#kept.stores.get(name);
  }

  /** The gesture is over, so the next work's scenes are the ones to fetch. */
  letGo() {
    this.#holding = false;
    this.#fetchAfter(0);
  }

  close() {
    this.#offered = this.#kept = null;
    clearTimeout(this.#timer);
  }

  /** @param {number} delay */
  #fetchAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fetch(), delay);
  }

  async #fetch() {
    const scenes = this.#holding ? this.#kept : this.#offered;
    const { element, playing, width } = this.stage;
    const input = this.#slider?.isConnected ? this.#slider : /** @type {HTMLInputElement | null} */ (element.querySelector("input[data-setting]"));
    const name = input?.dataset.setting;
    if (this.#fetching || !scenes || !name) return;
    if (scenes.width !== width) Object.assign(scenes, { width, stores: new Map(), full: new Set() }); // a wider stage shows more
    if (scenes.full.has(name)) return;
    if (playing || document.hidden) return this.#fetchAfter(UNAIMED_MS);
    const store = scenes.stores.get(name);
    const wanted = {
      token: scenes.token, slider: name, position: input.valueAsNumber, width,
      most: Math.max(FIRST_STOPS, 2 * (store?.size ?? 0)), held: store ? null : [...scenes.buffers.keys()],
    };
    this.#fetching = true;
    // Whatever goes wrong, the slider still works: each move then asks the server.
    const answer = await fetch(ADDRESS, { method: "POST", body: JSON.stringify(wanted) }).then((response) => response.json()).catch(() => null);
    this.#fetching = false;
    if (answer && store) store.extend(answer.store);
    else if (answer) scenes.stores.set(name, new SceneStore(answer.store, scenes.buffers));
    if (!answer?.more) scenes.full.add(name);
    this.#retry = answer?.more === "later" ? Math.min(2 * this.#retry || SOONEST_RETRY_MS, LATEST_RETRY_MS) : 0;
    this.#fetchAfter(this.#retry);
  }
}
