// The Save menu's list of pictures: the panels now on screen, each to save or to copy. The server has no part in it.
import { panelsOf, snapshot } from "../stage/browser/snapshot.js";
import { saveBlob } from "../state/widgets/save_file.js";

/** @returns {import("../stage/browser/stage.js").Stage | undefined} */
export const stageOnShow = () => /** @type {any} */ (document.querySelector("[data-testid=stage]"))?.stage;

/** @param {Spec} words @param {(text: string) => void} tell @returns {HTMLElement[]} */
export function pictureChoices(words, tell) {
  const stage = stageOnShow();
  if (!stage) return [];
  const panels = panelsOf(stage.element).map(({ name, element }, at) => ({ element, name: name || `${words.panel} ${at + 1}` }));
  return [...panels, { name: words.wholeStage, element: stage.element }].map(({ name, element }) => {
    const png = () => snapshot(stage, element, name);
    const fileName = `${name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.slice(0, 8).join("-") ?? "picture"}.png`;
    /** @param {string} label @param {() => Promise<unknown>} act @param {string} done @param {string} failed */
    const button = (label, act, done, failed) => Object.assign(document.createElement("button"), {
      type: "button", textContent: label, ariaLabel: `${label}: ${name}`,
      onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || act().then(() => tell(done), () => tell(failed)),
    });
    const choice = Object.assign(document.createElement("div"), { className: "picture" });
    choice.append(
      Object.assign(document.createElement("span"), { textContent: name }),
      button(words.savePicture, async () => saveBlob(fileName, await png()), words.saved, words.noPicture),
      // Safari allows copying only during the click, so the clipboard is promised the picture.
      button(words.copyPicture, async () => navigator.clipboard.write([new ClipboardItem({ "image/png": png() })]), words.copied, words.saveInstead),
    );
    return choice;
  });
}
