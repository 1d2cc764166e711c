// Connects a Stage to Streamlit, which calls this with each new scene.

/** @type {WeakMap<object, {stage?: import("../../stage/browser/stage.js").Stage, latest: any, shown?: Promise<void>}>} */
const mounted = new WeakMap();

/** @param {{parentElement: HTMLElement, data: Uint8Array}} call */
export default function (call) {
  const parent = call.parentElement;
  const entry = mounted.get(parent) ?? { latest: call };
  mounted.set(parent, Object.assign(entry, { latest: call }));
  const message = logregTab.stageModule().then(({ inflated }) => inflated(call.data).arrayBuffer());
  entry.shown = Promise.all([logregTab.stageModule(), message, entry.shown]).then(([{ Stage }, bytes]) => {
    if (mounted.get(parent) !== entry) return;
    const send = (/** @type {Spec} */ request) => entry.latest.setTriggerValue("request", request);
    (entry.stage ??= new Stage(parent, { send, tab: logregTab })).show(new Uint8Array(bytes));
  }).catch(reportError);
  return () => {
    entry.stage?.remove();
    mounted.delete(parent);
  };
}
