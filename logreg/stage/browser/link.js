// The line to the server: one request in flight, and then the newest values.

const REST_MS = 250; // a slider counts as resting after this long
const RESEND_MS = 3000; // a request is lost if the connection drops

export class Link {
  /** What the server has yet to be sent, in order. A gesture is one drag or one click. @type {Move[]} */
  #waiting = [];
  /** @type {Spec | null} */
  #inFlight = null;
  #wanted = false;
  #timer = 0;
  #name = Math.random().toString(36).slice(2);
  #sent = 0;
  #gestures = 0;

  /**
   * @param {(request: Spec) => void} send
   * @param {() => {held: string[], whole: boolean, width: number}} needs what the browser has, and whether a draft will not do
   */
  constructor(send, needs) {
    this.send = send;
    this.needs = needs;
  }

  /** What follows is undone apart from what came before. */
  beginGesture() {
    this.#gestures++;
  }

  /** Keep changes for the next request. @param {Spec} changes */
  note(changes) {
    const gesture = `${this.#name}-${this.#gestures}`;
    const last = this.#waiting.at(-1);
    if (last?.gesture === gesture) Object.assign(last.changes, changes);
    else this.#waiting.push({ gesture, changes: { ...changes } });
  }

  /** Send a request, now or as soon as the one in flight is answered. */
  ask(resting = false) {
    this.#wanted = this.#inFlight !== null;
    if (this.#inFlight) return;
    const needs = this.needs();
    this.#inFlight = { id: `${this.#name}-${++this.#sent}`, moves: this.#waiting, ...needs, whole: needs.whole || resting, resting };
    this.#waiting = [];
    this.#transmit();
  }

  /** @param {Scene} scene */
  receive(scene) {
    if (this.#inFlight && this.#inFlight.id !== scene.answered) return;
    const stillResting = !!this.#inFlight?.resting && !this.#waiting.length;
    this.#inFlight = null;
    this.close();
    if (this.#wanted || scene.more === "now") this.ask(stillResting);
    else if (scene.more) this.#timer = setTimeout(() => this.ask(true), REST_MS);
  }

  /** Whether the server has yet to hear the newest value of a control. @param {string} name */
  isChanging(name) {
    return this.unanswered.some((move) => name in move.changes);
  }

  /** @returns {Move[]} */
  get unanswered() {
    return [...this.#waiting, ...(this.#inFlight?.moves ?? [])];
  }

  close() {
    clearTimeout(this.#timer);
  }

  #transmit() {
    this.close();
    this.#timer = setTimeout(() => this.#transmit(), RESEND_MS);
    if (this.#inFlight) this.send(this.#inFlight);
  }
}
