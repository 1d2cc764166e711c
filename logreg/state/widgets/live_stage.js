// Connects a Stage to Streamlit, which calls this with each new scene.
import { Stage } from "../../stage/browser/stage.js";

/** @type {WeakMap<object, {stage: Stage, latest: any}>} */
const mounted = new WeakMap();

/** @type {Promise<unknown>} */
const plotlyLoaded = new Promise((onload, onerror) => {
  const src = "component/logreg.state.streamlit_internals.plotly/plotly.min.js";
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

/** @param {{parentElement: HTMLElement, data: Uint8Array}} call */
export default function (call) {
  const parent = call.parentElement;
  const send = (/** @type {Spec} */ request) => mounted.get(parent)?.latest.setTriggerValue("request", request);
  const entry = mounted.get(parent) ?? { stage: new Stage(parent, { send, tab: logregTab }), latest: call };
  mounted.set(parent, Object.assign(entry, { latest: call }));
  plotlyLoaded.then(() => mounted.get(parent) === entry && entry.stage.show(call.data));
  return () => {
    entry.stage.remove();
    mounted.delete(parent);
  };
}
