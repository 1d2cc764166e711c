// Unpacks what scene.py packs, and looks values up in it.

/** @type {Record<string, any>} */
export const ARRAY_TYPES = {
  uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array, float32: Float32Array, float64: Float64Array,
};

/**
 * @param {Uint8Array} bytes
 * @param {Map<string, Buffer>} held the buffers of the scene before
 * @returns {{scene: Scene, buffers: Map<string, Buffer>, complete: boolean}}
 */
export function unpack(bytes, held) {
  const { described, known } = readMessage(bytes, held);
  return withBuffers(JSON.parse(described), known);
}

/** @param {Uint8Array} bytes @param {Map<string, Buffer>} held @param {Decoder} [decoded] for buffers that were recoded */
export function readMessage(bytes, held, decoded) {
  const decoder = new TextDecoder();
  let offset = 8;
  /** Copies, so that a kept buffer does not keep the whole message. @param {number} length */
  const take = (length) => {
    const part = new Uint8Array(bytes.subarray(offset, offset + length));
    offset += Math.ceil(length / 8) * 8;
    return part;
  };
  const headerLength = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const [listing, described] = decoder.decode(take(headerLength)).split("\n");
  const known = new Map(held);
  for (const [key, type, shape, by, length, coding] of JSON.parse(listing)) {
    const part = take(length);
    const values = type === "json" ? JSON.parse(decoder.decode(part))
      : coding ? decoded?.(part, type, coding, known) : new ARRAY_TYPES[type](part.buffer);
    if (!known.has(key)) known.set(key, { values, shape, by });
  }
  return { described, known };
}

/** A copy of a scene, with each buffer in the place of its key.
 * @param {Spec} described @param {Map<string, Buffer>} known @returns {{scene: Scene, buffers: Map<string, Buffer>, complete: boolean}} */
export function withBuffers(described, known) {
  const buffers = new Map();
  let complete = true;
  /** @param {any} value @returns {any} */
  const filled = (value) => {
    if (!value || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(filled);
    if (!value.buffer) return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, filled(each)]));
    if (known.has(value.buffer)) buffers.set(value.buffer, known.get(value.buffer));
    else complete = false;
    return known.get(value.buffer);
  };
  return { scene: filled(described), buffers, complete };
}

/**
 * A buffer's value, or its remaining array, at the cursor. Anything else is its own value.
 * @param {any} buffer @param {Cursor} cursor @returns {any}
 */
export function look(buffer, cursor, framesAhead = 0) {
  if (!buffer?.by) return buffer;
  if (!buffer.by.length) return buffer.values;
  let [start, length] = [0, buffer.values.length];
  buffer.by.forEach((/** @type {string} */ axis, /** @type {number} */ depth) => {
    length /= buffer.shape[depth];
    start += length * (axis === "step" ? cursor.frame - cursor.firstFrame + framesAhead : cursor.threshold);
  });
  return buffer.by.length === buffer.shape.length ? buffer.values[start] : buffer.values.subarray(start, start + length);
}

/**
 * As `look`, but part of the way to the next recorded step while playing.
 * @param {any} buffer @param {Cursor} cursor @returns {any}
 */
export function glide(buffer, cursor) {
  const now = look(buffer, cursor);
  if (!cursor.glide || buffer?.by?.[0] !== "step") return now;
  const next = look(buffer, cursor, 1);
  const between = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * cursor.glide;
  return typeof now === "number" ? between(now, next) : Float64Array.from(now, (from, i) => between(from, next[i]));
}

/**
 * `left` times the transpose of `right`, where both have rows of `inner` numbers.
 * @param {ArrayLike<number>} left @param {ArrayLike<number>} right @param {number} inner
 */
export function multiply(left, right, inner) {
  const product = new Float64Array((left.length / inner) * (right.length / inner));
  for (let row = 0, at = 0; row < left.length; row += inner) {
    for (let column = 0; column < right.length; column += inner, at++) {
      let sum = 0;
      for (let i = 0; i < inner; i++) sum += left[row + i] * right[column + i];
      product[at] = sum;
    }
  }
  return product;
}

/** One part of a text, in words. @param {any} part @param {Cursor} cursor @returns {string} */
export function wording(part, cursor) {
  if (part.inner !== undefined) return wording(part.inner, cursor);
  if (part.texts) return part.texts.values[look(part.value, cursor)];
  const value = look(part, cursor);
  return typeof value === "number" ? value.toLocaleString("en-US") : value;
}
