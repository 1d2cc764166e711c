// Shows the table of columns that Python wrote, and sends back what is ticked or picked in it.

/** @param {{parentElement: HTMLElement, data: {markup: string}, setTriggerValue: Function}} call */
export default function ({ parentElement, data, setTriggerValue }) {
  const holder = parentElement.querySelector("form") ?? parentElement.appendChild(document.createElement("form"));
  const focused = holder.contains(document.activeElement) && document.activeElement?.id;
  holder.innerHTML = data.markup;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  // A request can replace one that is still waiting, so each carries every edit since the table was drawn.
  /** @type {object[]} */
  const edits = [];
  holder.onchange = (event) => {
    const { dataset, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
    edits.push({ column: Number(dataset.column), ...(type === "checkbox" ? { use: checked } : { kind: value }) });
    setTriggerValue("edits", [...edits]);
  };
}
