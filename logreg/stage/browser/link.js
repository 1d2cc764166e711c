// The line to the server: one request in flight, and then the newest values.

const PAUSE_MS = 100; // a move whose picture is on show already is sent after this long
const RELEASE_MS = 30; // or this long after the slider is let go, by when that picture has been drawn
const RESEND_MS = 3000; // a request is lost if the connection drops

export class Link {
  /** What the server has yet to be sent, in order. A gesture is one drag or one click. @type {Move[]} */
  #waiting = [];
  /** @type {Spec | null} */
  #inFlight = null;
  #wanted = false;
  #timer = 0;
  #pause = 0;
  #name = Math.random().toString(36).slice(2);
  #sent = 0;
  #gestures = 0;
  #noted = ""; // the gesture of the last change

  /**
   * @param {(request: Spec) => void} send
   * @param {() => Spec} needs what the browser has, and what else it wants
   */
  constructor(send, needs) {
    this.send = send;
    this.needs = needs;
  }

  /** What follows is undone apart from what came before. */
  beginGesture() {
    this.#gestures++;
  }

  get gesture() {
    return `${this.#name}-${this.#gestures}`;
  }

  /** Keep changes for the next request. @param {Spec} changes @param {boolean} early whether their picture is on show already */
  note(changes, early = false) {
    const [gesture, last] = [this.gesture, this.#waiting.at(-1)];
    // A gesture's first move stays apart, or the server would take a drag there and back for no drag at all.
    if (last?.gesture === gesture && !last.first) Object.assign(last, { changes: { ...last.changes, ...changes }, early: last.early || early });
    else this.#waiting.push({ gesture, changes: { ...changes }, early, first: gesture !== this.#noted });
    this.#noted = gesture;
  }

  /** Send a request, now or as soon as the one in flight is answered. */
  ask(resting = false) {
    this.#endPause();
    this.#wanted = this.#inFlight !== null;
    if (this.#inFlight) return;
    this.#inFlight = { id: `${this.#name}-${++this.#sent}`, moves: this.#waiting, ...this.needs(), resting };
    this.#waiting = [];
    this.#transmit();
  }

  /** As `ask`, once the changes stop coming. */
  askAtPause(delay = PAUSE_MS) {
    this.#endPause();
    this.#wanted = false;
    if (!this.#inFlight) clearTimeout(this.#timer);
    this.#pause = setTimeout(() => this.ask(), delay);
  }

  /** At the end of a gesture, for the changes that have not gone yet. */
  sendTheRest() {
    if (this.#waiting.length && !this.#wanted) this.askAtPause(RELEASE_MS);
  }

  /** Whether this scene comes after every change so far. @param {Scene} scene */
  isCaughtUpBy(scene) {
    return this.#isAnsweredBy(scene) && !this.#waiting.length;
  }

  /** @param {Scene} scene */
  receive(scene) {
    if (!this.#isAnsweredBy(scene)) return;
    const stillResting = !!this.#inFlight?.resting && !this.#waiting.length;
    this.#inFlight = null;
    clearTimeout(this.#timer);
    if (this.#pause) return;
    if (this.#wanted || scene.more === "now") this.ask(stillResting);
    else if (scene.more) this.#timer = setTimeout(() => this.ask(true), 1000 * scene.restSeconds);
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
    this.#endPause();
  }

  /** @param {Scene} scene */
  #isAnsweredBy(scene) {
    return !this.#inFlight || this.#inFlight.id === scene.answered;
  }

  #endPause() {
    clearTimeout(this.#pause);
    this.#pause = 0;
  }

  #transmit() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#transmit(), RESEND_MS);
    if (this.#inFlight) this.send(this.#inFlight);
  }
}
