// Shows the scene that the report carries. There is no server.
import { Stage } from "../stage/browser/stage.js";

const holder = /** @type {HTMLElement} */ (document.getElementById("picture"));
new Stage(holder).show(Uint8Array.from(atob(holder.dataset.scene ?? ""), (letter) => letter.charCodeAt(0)));
