// The inputs: native elements, so that keyboards and screen readers work as they do everywhere.

/** @typedef {import("./stage.js").Stage} StageOfControls */

const FINGER_WOBBLE = 4; // pixels

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {HTMLElement} [parent]
 */
export function make(tag, className, parent) {
  const element = Object.assign(document.createElement(tag), { className });
  parent?.append(element);
  return element;
}

/** Writing the same text again would still cost a layout. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A slider jumps to a finger as it lands. This holds it until the touch has proved not to be a scroll. @param {HTMLInputElement} input */
export function letSwipesScroll(input) {
  /** @type {{x: number, y: number, value: string, touched?: string} | null} */
  let undecided = null;
  function follow() {
    const touched = undecided?.touched;
    undecided = null;
    if (touched === undefined) return;
    input.value = touched;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
  }
  input.addEventListener("pointerdown", ({ pointerType, x, y }) => (undecided = pointerType === "touch" ? { x, y, value: input.value } : null));
  input.addEventListener("pointermove", ({ x, y }) => {
    if (undecided && Math.abs(x - undecided.x) > Math.max(FINGER_WOBBLE, Math.abs(y - undecided.y))) follow();
  });
  input.addEventListener("pointerup", follow);
  for (const type of ["touchend", "touchcancel"]) input.addEventListener(type, () => (undecided = null));
  input.addEventListener("input", (event) => {
    if (!undecided) return;
    [undecided.touched, input.value] = [input.value, undecided.value];
    event.stopImmediatePropagation();
  }, { capture: true });
}

/** @returns {View} */
export function explanationView() {
  const element = make("span", "about");
  const button = Object.assign(make("button", "", element), { type: "button", textContent: "?" });
  const tip = Object.assign(make("span", "tip", element), { role: "tooltip" });
  button.onpointerenter = button.onfocus = () => {
    const { left, top } = button.getBoundingClientRect();
    element.classList.toggle("leftward", left > innerWidth - 320);
    element.classList.toggle("upward", top > innerHeight - 180);
  };
  button.onkeydown = (event) => {
    if (event.key === "Escape") button.blur();
  };
  return {
    element,
    update(spec) {
      button.ariaLabel = spec.label;
      button.ariaDescription = spec.text;
      write(tip, spec.text);
    },
  };
}

/** @param {StageOfControls} stage @returns {View} */
export function selectView(stage) {
  const element = make("div", "select");
  const label = make("span", "name", element);
  const about = explanationView();
  element.append(about.element);
  const select = make("select", "", element);
  return {
    element,
    update(spec) {
      write(label, (select.ariaLabel = spec.label));
      about.element.hidden = !spec.about;
      if (spec.about) about.update(spec.about);
      if (select.textContent !== spec.texts.join("")) {
        select.replaceChildren(...spec.texts.map((/** @type {string} */ text) => new Option(text)));
      }
      if (!stage.isChanging(spec.name)) select.selectedIndex = spec.position;
      select.onchange = () => stage.change({ [spec.name]: spec.stops[select.selectedIndex] });
    },
  };
}

/** @param {StageOfControls} stage @param {"input" | "textarea"} tag @returns {View} */
export function entryView(stage, tag = "input") {
  const element = make("label", "entry");
  const label = make("span", "name", element);
  const input = make(tag, "", element);
  let typing = false;
  if (tag === "textarea") input.onkeydown = sendOnEnter;
  input.oninput = () => (typing = true);
  input.onblur = () => (typing = false);
  return {
    element,
    update(spec) {
      write(label, spec.label);
      if (tag === "input") Object.assign(input, { type: spec.step ? "number" : "text", step: spec.step ?? "" });
      if (!typing && !stage.isChanging(spec.name)) input.value = input.defaultValue = spec.value;
      input.onchange = () => {
        typing = false;
        stage.change({ [spec.name]: input.value });
      };
    },
  };
}

/** As a box of one line does. Shift and Enter start a new line. @param {KeyboardEvent} event */
function sendOnEnter(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target?.dispatchEvent(new Event("change"));
}

/** @param {StageOfControls} stage @returns {View} */
export function toggleView(stage) {
  const element = make("label", "toggle");
  const input = Object.assign(make("input", "", element), { type: "checkbox" });
  const label = make("span", "", element);
  return {
    element,
    update(spec) {
      write(label, spec.label);
      input.disabled = !spec.enabled;
      if (!stage.isChanging(spec.name)) input.checked = spec.value;
      input.onchange = () => stage.change({ [spec.name]: input.checked });
    },
  };
}

/** @param {StageOfControls} stage @returns {View} */
export function buttonView(stage) {
  const element = make("button", "");
  return {
    element,
    update(spec) {
      element.className = `button ${spec.style}`;
      write(element, spec.label);
      element.ariaPressed = spec.pressed ?? null;
      element.ariaDisabled = spec.changes ? null : "true";
      element.ariaExpanded = spec.expanded ?? null;
      element.onclick = () => spec.changes && stage.change(spec.changes);
    },
  };
}
