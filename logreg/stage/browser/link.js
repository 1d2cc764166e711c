// The line to the server: one request in flight, and then the newest values.

const REST_MS = 250; // a slider counts as resting after this long
const RESEND_MS = 3000; // a request is lost if the connection drops

export class Link {
  /** @type {Spec} */
  #waiting = {};
  /** @type {Spec | null} */
  #inFlight = null;
  #wanted = false;
  #timer = 0;
  #name = Math.random().toString(36).slice(2);
  #sent = 0;

  /**
   * @param {(request: Spec) => void} send
   * @param {() => {held: string[], whole: boolean}} needs what the browser has, and whether a draft will not do
   */
  constructor(send, needs) {
    this.send = send;
    this.needs = needs;
  }

  /** Keep changes for the next request. @param {Spec} changes */
  note(changes) {
    Object.assign(this.#waiting, changes);
  }

  /** Send a request, now or as soon as the one in flight is answered. */
  ask(resting = false) {
    this.#wanted = this.#inFlight !== null;
    if (this.#inFlight) return;
    const { held, whole } = this.needs();
    this.#inFlight = { id: `${this.#name}-${++this.#sent}`, changes: this.#waiting, held, whole: whole || resting, resting };
    this.#waiting = {};
    this.#transmit();
  }

  /** @param {Scene} scene */
  receive(scene) {
    if (this.#inFlight && this.#inFlight.id !== scene.answered) return;
    this.#inFlight = null;
    this.close();
    if (this.#wanted || scene.more === "now") this.ask();
    else if (scene.more) this.#timer = setTimeout(() => this.ask(true), REST_MS);
  }

  /** Whether the server has yet to hear the newest value of a control. @param {string} name */
  isChanging(name) {
    return name in this.#waiting || name in (this.#inFlight?.changes ?? {});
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
