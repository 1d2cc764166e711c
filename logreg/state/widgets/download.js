// A button that asks the server for a file, and saves it when it comes.

/** The click that each file is awaited for. It outlives a button in a menu that closes. @type {Map<string, string>} */
const awaited = (/** @type {any} */ (window).awaitedDownloads ??= new Map());

/** @param {string} name @param {string} packed gzip in base64 */
async function saveFile(name, packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const file = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {{parentElement: HTMLElement, data: Spec, setStateValue: Function}} call */
export default function ({ parentElement, data, setStateValue }) {
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", className: data.primary ? "download primary" : "download" });
  if (button.textContent !== data.label) button.textContent = data.label;
  if (data.content && awaited.get(data.name) === data.asked) {
    awaited.delete(data.name);
    saveFile(data.name, data.content);
    setStateValue("asked", null);
  }
  button.ariaBusy = `${awaited.has(data.name)}`;
  button.onclick = (event) => {
    if (event.detail > 1) return;
    awaited.set(data.name, Math.random().toString(36));
    button.ariaBusy = "true";
    setStateValue("asked", awaited.get(data.name));
  };
}
