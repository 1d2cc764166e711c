// A box for pasted cells. What the connection could not carry is refused here: sent, it would close it for ever.

/** @param {{parentElement: HTMLElement, data: Record<string, any>, setTriggerValue: Function}} call */
export default function ({ parentElement, data, setTriggerValue }) {
  const form = parentElement.querySelector("form") ?? parentElement.appendChild(document.createElement("form"));
  if (!form.children.length) {
    form.className = "paste";
    form.innerHTML = `<label><span></span><textarea rows="4" wrap="off" spellcheck="false"></textarea></label>
      <p class="said error" role="alert"></p><button></button>`;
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
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!box.value.trim() || !fits(box.value)) return;
    setTriggerValue("text", box.value);
  };
}
