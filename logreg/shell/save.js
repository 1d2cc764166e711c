// The Save menu, which the header's button opens. One request is in flight at a time, until the file has come.
import { saveFile, saveFrom } from "../state/widgets/save_file.js";
import { pictureChoices, stageOnShow } from "./save_picture.js";

const RESEND_MS = 3000; // a request is lost if the connection drops

/** @param {string} tag @param {Spec} properties @param {(Node | string)[]} children @returns {any} */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {HTMLElement} */
const menu = make("div", { id: "save-menu", popover: "auto", role: "group" });
/** Each entry's elements, by its label. @type {Map<string, Spec>} */
const rows = new Map();
/** What has been clicked and is not yet saved, first the one that is being made. @type {Spec[]} */
const clicks = [];
/** The options that the server has yet to be sent, by label. @type {Spec} */
let unsent = {};
/** @type {Spec | null} */
let inFlight = null;
/** @type {any} */
let streamlit;
let [layout, resending] = ["", 0];

const fresh = () => Math.random().toString(36).slice(2);

function transmit(again = false) {
  clearTimeout(resending);
  resending = setTimeout(() => transmit(true), RESEND_MS);
  if (again && document.querySelector("[data-test-script-state=running]")) return;
  streamlit.setStateValue("request", { ...inFlight, sending: fresh() });
}

function ask() {
  if (inFlight) return;
  const [first] = clicks;
  const wanted = first ? { label: first.label, click: first.click, received: first.content.length } : null;
  inFlight = { id: fresh(), options: unsent, clicks: clicks.map((each) => each.click), wanted };
  unsent = {};
  transmit();
}

/** @param {string} label @param {string} text @param {number | null} share of a file that is being made */
function tell(label, text, share = null) {
  const row = rows.get(label);
  if (!row) return;
  row.said.textContent = text;
  row.button.ariaBusy = `${share !== null}`;
  row.element.style.setProperty("--share", `${100 * (share ?? 0)}%`);
}

/** @param {Spec} entry */
function want({ label, isLink }) {
  if (clicks.some((each) => each.label === label)) return;
  /** @type {Spec} */
  const click = { label, click: fresh(), content: "" };
  const { words } = streamlit.data;
  if (isLink) copy(label, new Promise((resolve) => (click.copy = resolve)));
  tell(label, isLink ? "" : words.making, 0);
  logregTab.inOrder(() => {
    clicks.push(click);
    if (!inFlight || Object.keys(unsent).length) return ask();
    // The server should note the work at this click at once, unless options must reach it first.
    inFlight.clicks = [...inFlight.clicks, click.click];
    transmit();
  });
}

/** Safari allows copying only during the click, so the clipboard is promised the link. @param {string} label @param {Promise<string>} query */
async function copy(label, query) {
  const { words } = streamlit.data;
  const link = query.then(logregTab.linkTo);
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": link.then((text) => new Blob([text], { type: "text/plain" })) })]);
    tell(label, words.copied);
  } catch {
    const box = make("input", { readOnly: true, value: await link, ariaLabel: words.link });
    tell(label, words.copyYourself);
    rows.get(label)?.said.append(box);
    box.focus();
    box.select();
  }
}

/** @param {Spec} answer */
function receive(answer) {
  const wanted = inFlight?.wanted;
  inFlight = null;
  clearTimeout(resending);
  logregTab.tell(answer.status);
  if (answer.content) clicks[0].content += answer.content;
  if (answer.progress) tell(wanted.label, answer.progress, answer.share);
  else if (wanted) finish(clicks.shift() ?? {}, answer);
  if (clicks.length || Object.keys(unsent).length) ask();
  else streamlit.setStateValue("request", null); // so that the server lets go of the file
}

/** @param {Spec} click @param {Spec} answer */
function finish(click, answer) {
  if ("query" in answer) return click.copy(answer.query);
  if (answer.content) saveFile(answer.name, click.content);
  if (answer.address) saveFrom(answer.name, answer.address);
  tell(click.label, answer.refusal ?? `${streamlit.data.words.saved} ${answer.note}`.trim());
  if ((answer.refusal || answer.note) && !menu.matches(":popover-open")) menu.showPopover();
}

/** @param {Spec} option */
function field({ label, letters, lines }) {
  const input = letters ? make(lines > 1 ? "textarea" : "input", { maxLength: letters, rows: lines }) : make("input", { type: "checkbox" });
  input.onchange = () => {
    unsent[label] = letters ? input.value : input.checked;
    forgetSaid();
    logregTab.inOrder(ask);
  };
  return { label, input, element: letters ? make("label", { className: "typed" }, label, input) : make("label", {}, input, label) };
}

/** @param {Spec} entry @param {number} place */
function row(entry, place) {
  const line = make("span", { className: "line", id: `save-line-${place}` }, entry.line);
  const said = make("span", { className: "said-of-it", role: "status" });
  const button = make("button", { type: "button", onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || want(entry) }, entry.label);
  button.setAttribute("aria-describedby", line.id);
  const element = make("div", { className: entry.isLink && !entry.listsPictures ? "entry of-link" : "entry" }, button, line, said);
  const fields = entry.options.map(field);
  const options = make("div", { className: "options" }, ...fields.map((/** @type {Spec} */ each) => each.element));
  rows.set(entry.label, { element, button, said, fields });
  if (entry.listsPictures) return [element, pictureList(entry.label, element, button)];
  const beneath = !fields.length ? [] : [entry.fold ? make("details", {}, make("summary", {}, entry.fold), options) : options];
  return [element, ...beneath, ...(entry.endsGroup ? [make("hr")] : [])];
}

/** The entry unfolds the panels that are on screen at that moment. @param {string} label @param {HTMLElement} entry @param {HTMLElement} button */
function pictureList(label, entry, button) {
  const list = make("div", { className: "options" });
  /** @param {boolean} open */
  const unfold = (open) => {
    list.replaceChildren(...(open ? pictureChoices(streamlit.data.words, (text) => tell(label, text)) : []));
    [button.ariaExpanded, list.hidden, entry.hidden] = [`${open}`, !open, !stageOnShow()];
  };
  button.onclick = () => unfold(list.hidden);
  menu.onbeforetoggle = () => unfold(false);
  unfold(false);
  return list;
}

function forgetSaid() {
  for (const [label, { button }] of rows) if (button.ariaBusy !== "true") tell(label, "");
}
// A stage changes the work without the shell, so on opening the menu asks what is now on offer.
menu.addEventListener("toggle", () => (menu.matches(":popover-open") ? logregTab.inOrder(ask) : forgetSaid()));

/** @param {Spec[]} entries */
function draw(entries) {
  const now = JSON.stringify(entries.map((entry) => ({ ...entry, values: null })));
  if (now !== layout) {
    layout = now;
    rows.clear();
    menu.replaceChildren(...entries.flatMap(row));
  }
  for (const entry of entries) {
    for (const [place, { label, input }] of rows.get(entry.label)?.fields.entries() ?? []) {
      const typing = input === document.activeElement && input.type !== "checkbox";
      if (typing || label in unsent || label in (inFlight?.options ?? {})) continue;
      input[input.type === "checkbox" ? "checked" : "value"] = entry.values[place];
    }
  }
}

/** @param {{parentElement: HTMLElement, data: Spec, setStateValue: Function}} call */
export default function (call) {
  streamlit = call;
  const { entries, words, answer } = call.data;
  menu.ariaLabel = words.menu;
  if (menu.parentElement !== call.parentElement) call.parentElement.append(menu);
  if (answer && answer.id === inFlight?.id) receive(answer);
  draw(entries);
}
