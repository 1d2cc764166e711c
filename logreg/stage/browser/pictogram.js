// A row of symbols, one for each case, whose kinds follow the threshold.
import { make } from "./controls.js";
import { look } from "./payload.js";

/** @returns {View} */
export function pictogramView() {
  const element = Object.assign(make("div", "pictogram"), { role: "img" });
  /** @type {Spec} */
  let spec;
  return {
    element,
    update: (next) => void (spec = next),
    paint(cursor) {
      let at = 0;
      for (const [style, cases] of spec.kinds) {
        for (const end = at + look(cases, cursor); at < end; at++) {
          const symbol = element.children[at] ?? make("span", "", element);
          if (symbol.className !== `case ${style}`) symbol.className = `case ${style}`;
        }
      }
      element.ariaLabel = look(spec.description, cursor);
    },
  };
}
