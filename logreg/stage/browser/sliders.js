// The sliders: for a setting, for the threshold, and for the playhead with its buttons.
import { explanationView, letSwipesScroll, make, write } from "./controls.js";

/** @typedef {import("./stage.js").Stage} StageOfSliders */

/** A slider's value, which a click turns into a box. The browser reads the number and checks its limits. @param {HTMLElement} head */
function typedValue(head) {
  const value = Object.assign(make("button", "value", head), { type: "button" });
  const box = Object.assign(make("input", "typed-value", head), { type: "number", hidden: true, required: true });
  const showBox = (/** @type {boolean} */ shown) => ([box.hidden, value.hidden] = [!shown, shown]);
  return {
    value,
    /** @param {string} label @param {() => Spec} typed its value now, and its limits @param {(number: number) => void} take */
    offerTyping(label, typed, take) {
      value.ariaDescription = label;
      value.onclick = () => {
        const { value: now, min, max, whole } = typed();
        Object.assign(box, { min, max, step: whole ? 1 : "any", defaultValue: now, value: now, ariaLabel: label });
        showBox(true);
        box.focus();
        box.select();
      };
      box.onblur = () => {
        if (!box.hidden && box.checkValidity() && box.value !== box.defaultValue) take(box.valueAsNumber);
        showBox(false);
        box.ariaLabel = null; // the slider has this name
      };
      box.onkeydown = (event) => {
        event.stopPropagation();
        if (event.key === "Escape") box.value = box.defaultValue;
        if (event.key !== "Escape" && !(event.key === "Enter" && box.reportValidity())) return;
        event.preventDefault();
        box.blur();
        value.focus();
      };
    },
  };
}

/** For a slider that takes only its stops: the typed number goes to the nearest, as if it were dragged there.
 * @param {HTMLInputElement} input @param {ArrayLike<number>} values @returns {[() => Spec, (number: number) => void]} */
function toNearestStop(input, values, unit = 1) {
  const stops = () => Array.from(values, (value) => +(value * unit).toPrecision(12));
  return [
    () => ({ value: stops()[input.valueAsNumber], min: Math.min(...stops()), max: Math.max(...stops()) }),
    (number) => {
      const away = stops().map((stop) => Math.abs(stop - number));
      input.valueAsNumber = away.indexOf(Math.min(...away));
      for (const type of ["blur", "input", "change"]) input.dispatchEvent(new Event(type));
    },
  ];
}

/** A labelled range input. `show` sets its thumb and its words. @param {StageOfSliders} stage */
function range(stage) {
  const element = make("div", "slider");
  const head = make("div", "head", element);
  const label = make("span", "name", head);
  const about = explanationView();
  head.append(about.element);
  const lead = make("span", "lead faint one-line", head);
  const { value, offerTyping } = typedValue(head);
  const after = make("span", "after faint one-line", head);
  const input = Object.assign(make("input", "", element), { type: "range" });
  letSwipesScroll(input);
  input.onpointerdown = input.onblur = () => stage.link?.beginGesture();
  input.onkeydown = (event) => void (event.repeat || stage.link?.beginGesture());
  return {
    element,
    input,
    offerTyping,
    /** @param {Spec} spec @param {number} stops */
    describe(spec, stops) {
      write(label, (input.ariaLabel = spec.label));
      about.element.hidden = !spec.about;
      if (spec.about) about.update(spec.about);
      write(lead, spec.lead ?? "");
      write(after, spec.after ?? "");
      value.disabled = spec.typed === false;
      input.max = `${stops - 1}`;
    },
    /** @param {number} position @param {string} text */
    show(position, text) {
      if (input.valueAsNumber !== position) input.valueAsNumber = position;
      input.style.setProperty("--filled", `${position / (+input.max || 1)}`);
      write(value, (input.ariaValueText = text));
    },
  };
}

/** @param {StageOfSliders} stage @returns {View} */
export function sliderView(stage) {
  const { element, input, describe, show, offerTyping } = range(stage);
  const mark = make("span", "mark", element);
  element.onpointerenter = input.onfocus = (event) => void (/** @type {PointerEvent} */ (event).buttons || stage.prefetcher?.aim(input));
  return {
    element,
    update(spec) {
      describe(spec, spec.stops.length);
      input.dataset.setting = spec.name;
      if (!stage.isChanging(spec.name)) show(spec.position, spec.shown);
      if (spec.typed) offerTyping(spec.label, () => spec.typed, (number) => stage.change({ [spec.name]: number }));
      else offerTyping(spec.label, ...toNearestStop(input, spec.stops));
      mark.hidden = !spec.mark;
      if (spec.mark) {
        mark.style.setProperty("--at", spec.mark[0]);
        mark.classList.toggle("late", spec.mark[0] > 0.5);
        write(mark, spec.mark[1]);
      }
      input.oninput = () => {
        show(input.valueAsNumber, spec.texts[input.valueAsNumber]);
        stage.drag({ [spec.name]: spec.stops[input.valueAsNumber] });
      };
    },
  };
}

/** @param {StageOfSliders} stage @returns {View} */
export function thresholdView(stage) {
  const { element, input, describe, show, offerTyping } = range(stage);
  /** @type {string[]} */
  let texts = [];
  input.className = "threshold";
  return {
    element,
    update(spec) {
      texts = spec.texts.values;
      describe(spec, texts.length);
      offerTyping(spec.label, ...toNearestStop(input, spec.stops.values, 100));
      input.oninput = () => stage.setThreshold(input.valueAsNumber, spec.stops.values[input.valueAsNumber]);
      input.onchange = () => {
        stage.drag({ threshold: spec.stops.values[input.valueAsNumber] });
        stage.letGo(); // this event comes after the pointer's own
      };
    },
    paint: (cursor) => show(cursor.threshold, texts[cursor.threshold]),
  };
}

/** @param {StageOfSliders} stage @returns {View} */
export function transportView(stage) {
  const element = make("div", "transport");
  const [play, back, forward] = ["play primary", "back", "forward"].map((style) => make("button", `icon ${style}`, element));
  const { element: scrubber, input, describe, show, offerTyping } = range(stage);
  element.append(scrubber);
  for (const type of ["pointerenter", "focusin"]) element.addEventListener(type, () => stage.expectPlayback());
  play.onclick = (event) => void (event.detail === 2 || stage.togglePlay()); // a double click means Play
  back.onclick = () => stage.stepBy(-1);
  forward.onclick = () => stage.stepBy(1);
  input.oninput = () => stage.seek(input.valueAsNumber);
  /** @type {Spec} */
  let spec;
  return {
    element,
    update(next) {
      spec = next;
      describe(spec, spec.texts.values.length);
      offerTyping(spec.label, ...toNearestStop(input, spec.stops.values));
      back.title = back.ariaLabel = spec.buttons.back;
      forward.title = forward.ariaLabel = spec.buttons.forward;
    },
    paint() {
      show(stage.wantedFrame, spec.texts.values[stage.wantedFrame]);
      write(play, stage.playing ? spec.buttons.pause : spec.buttons.play);
      play.classList.toggle("playing", stage.playing);
    },
  };
}
