// Connects a Stage to Streamlit, which calls this with each new scene.

/** @type {WeakMap<object, {stage?: import("../../stage/browser/stage.js").Stage, latest: any}>} */
const mounted = new WeakMap();

/** @param {{parentElement: HTMLElement, data: Uint8Array}} call */
export default function (call) {
  const parent = call.parentElement;
  const entry = mounted.get(parent) ?? { latest: call };
  mounted.set(parent, Object.assign(entry, { latest: call }));
  logregTab.stageModule().then(({ Stage }) => {
    if (mounted.get(parent) !== entry) return;
    const send = (/** @type {Spec} */ request) => entry.latest.setTriggerValue("request", request);
    (entry.stage ??= new Stage(parent, { send, tab: logregTab })).show(call.data);
  });
  return () => {
    entry.stage?.remove();
    mounted.delete(parent);
  };
}
