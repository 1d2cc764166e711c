// Shows what a document carries: one scene, or a store of them. There is no server.
import { Stage } from "../stage/browser/stage.js";
import { bytesOf, inflated, SceneStore } from "../stage/browser/store.js";

const holder = /** @type {HTMLElement} */ (document.getElementById("picture"));
const carried = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";

inflated(bytesOf(carried("plotly"))).text().then((textContent) => {
  document.head.append(Object.assign(document.createElement("script"), { textContent }));
  holder.replaceChildren();
  if (holder.dataset.scene) new Stage(holder).show(bytesOf(holder.dataset.scene));
  else new Stage(holder, undefined, new SceneStore(JSON.parse(carried("store")))).drag({});
});
