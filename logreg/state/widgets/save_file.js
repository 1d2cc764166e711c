// Hands the browser a file that the server has made.

/** @param {string} name @param {string} packed gzip in base64 */
export async function saveFile(name, packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const file = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  saveBlob(name, file);
}

/** @param {string} name @param {Blob} file */
export function saveBlob(name, file) {
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  saveFrom(name, href);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {string} href */
export function saveFrom(name, href) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
