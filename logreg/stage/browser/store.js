// Scenes that the browser holds already, by the values of their controls. Python's side is store.py and coding.py.
import { ARRAY_TYPES, readMessage, withBuffers } from "./payload.js";

const KEPT_CHUNKS = 48;

/** @param {string} text base64 */
export function bytesOf(text) {
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** @param {Uint8Array} bytes deflated */
export function inflated(bytes) {
  return new Response(new Response(/** @type {BodyInit} */ (bytes)).body?.pipeThrough(new DecompressionStream("deflate")));
}

/** @type {Decoder} */
function decoded(bytes, type, coding, known) {
  const size = ARRAY_TYPES[type].BYTES_PER_ELEMENT;
  if (coding.lookUp) {
    const [first, second] = coding.lookUp.map((/** @type {string} */ key) => known.get(key)?.values);
    const [table, values] = [new ARRAY_TYPES[type](bytes.buffer), new ARRAY_TYPES[type](first.length)];
    for (let at = 0; at < values.length; at++) values[at] = table[first[at] + (second?.[at] ?? 0)];
    return values;
  }
  // Adding byte by byte, with a carry, serves every width of number.
  const [whole, count, back] = [new Uint8Array(bytes.length), bytes.length / size, coding.lag * size];
  for (let item = 0, at = 0; item < count; item++) {
    for (let byte = 0, sum = 0; byte < size; byte++, at++) {
      whole[at] = sum = (sum >> 8) + bytes[byte * count + item] + (at < back ? 0 : whole[at - back]);
    }
  }
  return new ARRAY_TYPES[type](whole.buffer);
}

/** Each coordinate counts in shares of its range. @param {any[]} options numbers, or lists of them @param {any} wanted */
function nearestOf(options, wanted) {
  const [places, target] = [options.map((option) => [option].flat(2)), [wanted].flat(2)];
  const ranges = target.map((_, axis) => Math.max(...places.map((each) => each[axis])) - Math.min(...places.map((each) => each[axis])));
  const away = places.map((each) => Math.hypot(...target.map((value, axis) => (each[axis] - value) / (ranges[axis] || Infinity))));
  return options[away.indexOf(Math.min(...away))];
}

export class SceneStore {
  /** @type {Map<string, Spec>} */
  #entries = new Map();
  /** @type {string[]} */
  #chunks = [];
  /** The chunks that were used last. @type {Map<number, Promise<Map<string, Buffer>>>} */
  #unpacked = new Map();

  /** @param {Spec} packed from `Store.packing` @param {Map<string, Buffer>} held the buffers that it leaves out */
  constructor(packed, held = new Map()) {
    this.packed = packed;
    this.held = held;
    /** Where the controls are, as of the last scene that was found. @type {Spec} */
    this.values = packed.opening;
    this.extend(packed);
  }

  /** @param {Spec} packed the next from the same `Store` */
  extend({ entries, chunks }) {
    for (const entry of entries) this.#entries.set(JSON.stringify(entry.values), entry);
    this.#chunks.push(...chunks);
  }

  get size() {
    return this.#entries.size;
  }

  /** Goes to the scene that these changes lead to. Null, and nothing changes, if it is not held. @param {Spec} changes @returns {Spec | null} */
  follow(changes) {
    const { names, implied, snapped, entries } = this.packed;
    const values = Object.assign({}, this.values, ...Object.keys(changes).map((name) => implied[name]), changes);
    for (const name of snapped) {
      if (name in changes) values[name] = nearestOf(entries.map((/** @type {Spec} */ each) => each.values[names.indexOf(name)]), values[name]);
    }
    const entry = this.#entries.get(JSON.stringify(names.map((/** @type {string} */ name) => values[name])));
    if (entry) this.values = { ...values, ...(Object.keys(changes).length ? entry.then : {}) };
    return entry ?? null;
  }

  /** The threshold among the values, and the position of the nearest stop. */
  get threshold() {
    const [stops, value] = [this.packed.thresholds, this.values.threshold];
    return { position: stops.indexOf(nearestOf(stops, value)), value };
  }

  /** @param {Spec} entry */
  async unpack(entry) {
    const chunks = await Promise.all(entry.chunks.map((/** @type {number} */ chunk) => this.#chunk(chunk)));
    const known = new Map([this.held, ...chunks].flatMap((chunk) => [...chunk]));
    return withBuffers(known.get(entry.description)?.values, known);
  }

  /** @param {number} number */
  #chunk(number) {
    const buffers = this.#unpacked.get(number)
      ?? inflated(bytesOf(this.#chunks[number])).arrayBuffer().then((bytes) => readMessage(new Uint8Array(bytes), new Map(), decoded).known);
    this.#unpacked.delete(number);
    this.#unpacked.set(number, buffers);
    if (this.#unpacked.size > KEPT_CHUNKS) this.#unpacked.delete([...this.#unpacked.keys()][0]);
    return buffers;
  }
}
