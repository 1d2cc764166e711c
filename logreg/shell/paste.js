// A box for pasted cells. What the connection could not carry is refused here: sent, it would close it for ever.

const DOUBLE_CLICK_MS = 500;

/** The box closes once it has worked, so a double click's second half would land on the controls beneath it.
 * @param {MouseEvent} first */
function shield(first) {
  const signal = AbortSignal.timeout(DOUBLE_CLICK_MS);
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup", "click"])) {
    addEventListener(type, (event) => {
      if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > 5) return;
      event.stopPropagation();
      event.preventDefault();
    }, { capture: true, signal });
  }
}

/** @param {{parentElement: HTMLElement, data: Record<string, any>, setTriggerValue: Function}} call */
export default function ({ parentElement, data, setTriggerValue }) {
  const form = parentElement.querySelector("form") ?? parentElement.appendChild(document.createElement("form"));
  if (!form.children.length) {
    form.className = "paste";
    form.innerHTML = `<label><span></span><textarea rows="4" wrap="off" spellcheck="false"></textarea></label>
      <p class="said error" role="alert"></p><button></button>`;
    requestAnimationFrame(() => form.querySelector("textarea")?.focus()); // so that Ctrl+V works at once
  }
  const [label, box, refusal, button] = /** @type {any} */ (form.querySelectorAll("span, textarea, p, button"));
  [label.textContent, box.placeholder, button.textContent] = [data.label, data.help, data.submit];

  /** Says why, and gives whether there is nothing to say. @param {string} reason */
  const refuse = (reason) => (refusal.hidden = !(refusal.textContent = reason));
  /** @param {string} text */
  const fits = (text) => refuse(text.length > data.mostBytes || new Blob([JSON.stringify(text)]).size > data.mostBytes ? data.tooLarge : "");
  refuse(data.refusal);
  // Before it is in the box, where laying it out would freeze the tab.
  box.onpaste = (/** @type {ClipboardEvent} */ event) => fits(event.clipboardData?.getData("text") ?? "");
  box.onbeforeinput = (/** @type {InputEvent} */ event) => fits(event.data ?? "");
  button.onclick = (/** @type {MouseEvent} */ event) => void (event.detail && shield(event));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!box.value.trim() || !fits(box.value)) return;
    setTriggerValue("text", box.value);
  };
}
