// Shows the table of columns that Python wrote, sends back what is changed in it, and asks again while jobs go on.

const ASK_AGAIN_MS = 2000; // a request can be replaced by another widget's, and then has no answer

/** @typedef {{number: number, action: string, value: unknown}} Edit */
/** @typedef {{markup: string, taken: number, refused: boolean, waiting: boolean}} Answer */
/** @type {WeakMap<HTMLElement, {edits: Edit[], timer: number}>} */
const mounted = new WeakMap();

/** Changes only what differs, so that an open menu and a half-typed name outlast an answer.
 * What is still to come keeps its last content, so that nothing jumps.
 * @param {Element} shown @param {Element} wanted */
function patch(shown, wanted) {
  const same = shown.id === wanted.id;
  if (same && shown.hasAttribute("data-editing")) return;
  for (const { name } of [...shown.attributes]) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  if (!same || !wanted.hasAttribute("data-pending") || !shown.hasChildNodes()) patchChildren(shown, wanted);
  if (shown instanceof HTMLOptionElement && shown.selected !== shown.defaultSelected) shown.selected = shown.defaultSelected;
  if (shown instanceof HTMLInputElement) {
    if (shown.type === "checkbox") shown.checked = shown.defaultChecked;
    else if (shown !== document.activeElement) shown.value = shown.defaultValue;
  }
}

/** @param {Node} shown @param {Node} wanted */
function patchChildren(shown, wanted) {
  const [olds, news] = [[...shown.childNodes], [...wanted.childNodes]];
  news.forEach((next, at) => {
    const old = olds[at];
    if (!old) shown.appendChild(next);
    else if (old instanceof Element && next instanceof Element && old.tagName === next.tagName) patch(old, next);
    else if (!old.isEqualNode(next)) old.replaceWith(next);
  });
  for (const extra of olds.slice(news.length)) extra.remove();
}

/** @param {HTMLElement} holder @param {string} markup */
function draw(holder, markup) {
  const focused = holder.contains(document.activeElement) && document.activeElement?.id;
  patchChildren(holder, Object.assign(document.createElement("template"), { innerHTML: markup }).content);
  if (focused && focused !== document.activeElement?.id) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Element} name */
function startRenaming(name) {
  name.setAttribute("data-editing", "");
  name.querySelector("input")?.focus();
  name.querySelector("input")?.select();
}

/** @param {Element} name */
function stopRenaming(name) {
  const [box, focused] = [/** @type {HTMLInputElement} */ (name.querySelector("input")), name.contains(document.activeElement)];
  box.value = box.defaultValue;
  name.removeAttribute("data-editing");
  if (focused) name.querySelector("button")?.focus({ preventScroll: true });
}

/** @param {HTMLElement} holder @param {(control: HTMLElement, value: unknown) => void} edit */
function listen(holder, edit) {
  holder.onchange = ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    const name = control.closest(".renamable");
    if (name && control.value === control.defaultValue) return;
    name?.setAttribute("data-editing", "sent");
    edit(control, control.type === "checkbox" ? control.checked : control.value);
  };
  holder.onclick = ({ target, detail }) => {
    const button = /** @type {Element} */ (target).closest("button");
    const name = /** @type {Element} */ (target).closest(".renamable:not([data-editing])");
    if (name) startRenaming(name);
    else if (button && detail < 2 && !button.closest("[data-pending]")) edit(button, button.value);
  };
  holder.onkeydown = (event) => {
    const name = /** @type {Element} */ (event.target).closest("[data-editing]");
    const box = name?.querySelector("input");
    if (name && (event.key === "Escape" || (event.key === "Enter" && box?.value === box?.defaultValue))) {
      event.preventDefault();
      stopRenaming(name);
    }
  };
  for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (holder.querySelectorAll(".renamable input"))) {
    box.onblur = () => box.value === box.defaultValue && box.parentElement?.removeAttribute("data-editing");
  }
}

/** @param {{parentElement: HTMLElement, data: Answer, setTriggerValue: Function}} call */
export default function ({ parentElement, data, setTriggerValue }) {
  const holder = parentElement.querySelector("section") ?? parentElement.appendChild(document.createElement("section"));
  holder.className = "data-page";
  const state = mounted.get(holder) ?? { edits: [], timer: 0 };
  mounted.set(holder, state);

  // A request can replace one that is still waiting, so each carries every edit that has not been taken.
  const ask = () => {
    clearTimeout(state.timer);
    if (!holder.isConnected) return;
    setTriggerValue("request", { edits: state.edits, at: performance.now() });
    state.timer = setTimeout(ask, ASK_AGAIN_MS);
  };
  clearTimeout(state.timer);
  state.edits = state.edits.filter((edit) => edit.number > data.taken);
  if (!state.edits.length) {
    for (const name of holder.querySelectorAll('[data-editing="sent"]')) {
      if (data.refused) name.setAttribute("data-editing", "");
      else stopRenaming(name);
    }
    draw(holder, data.markup);
  }
  listen(holder, (control, value) => {
    const number = Math.max(Math.ceil(performance.now()), data.taken + 1, (state.edits.at(-1)?.number ?? 0) + 1);
    state.edits = [...state.edits, { action: "offer", ...control.dataset, value, number }];
    ask();
  });
  holder.setAttribute("aria-busy", String(data.waiting));
  if (data.waiting || state.edits.length) state.timer = setTimeout(ask);
  return () => clearTimeout(state.timer);
}
