// Connects a Stage to Streamlit, which calls this with each new scene.
import { Stage } from "../../stage/browser/stage.js";

/** @type {WeakMap<object, {stage: Stage, latest: any}>} */
const mounted = new WeakMap();

/** @type {Promise<unknown>} */
const plotlyLoaded = new Promise((onload, onerror) => {
  const src = "component/logreg.state.widgets.live_stage.plotly/plotly.min.js";
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

// Streamlit adds to the history at each change of the address, so Back would have to undo every drag, to no effect.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  if (new URL(url ?? "", location.href).pathname === location.pathname) history.replaceState(state, title, url);
  else pushState(state, title, url);
};

/** @param {{parentElement: HTMLElement, data: Uint8Array}} call */
export default function (call) {
  const parent = call.parentElement;
  const entry = mounted.get(parent) ?? {
    stage: new Stage(parent, (request) => mounted.get(parent)?.latest.setTriggerValue("request", request)),
    latest: call,
  };
  mounted.set(parent, Object.assign(entry, { latest: call }));
  plotlyLoaded.then(() => mounted.get(parent) === entry && entry.stage.show(call.data));
  return () => {
    entry.stage.remove();
    mounted.delete(parent);
  };
}
