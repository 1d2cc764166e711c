// A button that asks the server for a file, and saves it when it comes.
import { saveFile, saveFrom } from "./save_file.js";

/** The click that each file is awaited for. It outlives a button in a menu that closes. @type {Map<string, string>} */
const awaited = (/** @type {any} */ (window).awaitedDownloads ??= new Map());

/** @param {{parentElement: HTMLElement, data: Spec, setStateValue: Function}} call */
export default function ({ parentElement, data, setStateValue }) {
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", className: data.primary ? "download primary" : "download" });
  if (button.textContent !== data.label) button.textContent = data.label;
  if ((data.content || data.address) && awaited.get(data.name) === data.asked) {
    awaited.delete(data.name);
    if (data.content) saveFile(data.name, data.content);
    else saveFrom(data.name, data.address);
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
