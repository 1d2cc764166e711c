// The tab's side of a visit. It keeps the secret, writes the address, and puts Undo, Redo, Details, Present and Save in the header.

const STORED = "logreg";
const WRITE_MS = 300; // Safari throws above 100 changes of the address in 10 s
const SLOW_MS = 700;
const MENU_LINKS = "a:is([data-testid=stTopNavLink], [data-testid=stTopNavDropdownLink], [data-testid=stSidebarNavLink], [data-testid=stPageLink-NavLink])";
const ONE_SHOT_BUTTONS = ".stage button.button, .paste button, .notice-list button, [data-testid^=stBaseButton-]";

/** @type {Status | null} */
let latest = null;
/** @type {any} */
let streamlit;
let [writing, lastWrite, travelled] = [0, -Infinity, 0];
const openingStep = new URLSearchParams(location.search).get("step") ?? "";
let pausedStep = /^\d+$/.test(openingStep) ? Number(openingStep) : null;

/** What waits until the server has heard all that was done on the stage. @type {(() => void)[] | null} */
let afterStage = null;

/** @param {() => void} act */
const inOrder = (act) => void (afterStage ? afterStage.push(act) : act());

const bar = Object.assign(document.createElement("div"), { className: "history" });
const [undo, redo] = [-1, 1].map((entries) => {
  const button = Object.assign(document.createElement("button"), { type: "button", className: entries < 0 ? "undo" : "redo" });
  // A running total, because Streamlit merges requests that come close together.
  const travel = () => button.ariaDisabled === "true" || streamlit.setStateValue("travelled", (travelled += entries));
  button.onclick = () => inOrder(travel);
  return bar.appendChild(button);
});

let viewsSent = 0;
/** @param {Spec} changes */
const changeView = (changes) => inOrder(() => streamlit.setStateValue("view", { changes, id: `${performance.timeOrigin} ${++viewsSent}` }));
const [details, present, save] = ["details", "present", "save"].map((className) => bar.appendChild(Object.assign(document.createElement("button"), { type: "button", className })));
details.role = "switch";
details.onclick = () => {
  details.ariaChecked = `${details.ariaChecked !== "true"}`;
  changeView({ details: details.ariaChecked === "true" });
};
present.onclick = () => changeView({ presenting: true });
save.setAttribute("popovertarget", "save-menu"); // which save.js draws

/** A browser may forbid storage. A reload then opens what the address says. @param {(storage: Storage) => any} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function search() {
  if (!latest) return location.search;
  if (latest.isBare && !pausedStep) return "";
  return withStep(latest.query);
}

/** @param {string} query */
function withStep(query) {
  const whole = [query, pausedStep === null ? "" : `step=${pausedStep}`].filter(Boolean).join("&");
  return whole && `?${whole}`;
}

function remember() {
  const kept = { secret: latest?.secret, hasFile: latest?.hasFile, search: location.search };
  if (latest) withStorage((storage) => storage.setItem(STORED, JSON.stringify(kept)));
}

function pointLinks() {
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(MENU_LINKS))) {
    if (latest && link.search !== `?${latest.query}`) link.search = latest.query;
  }
}

function writeAddress() {
  writing = 0;
  if (search() !== location.search) {
    lastWrite = performance.now();
    history.replaceState(history.state, "", location.pathname + search());
  }
  remember();
  pointLinks();
}

function writeSoon() {
  const wait = lastWrite + WRITE_MS - performance.now();
  if (wait <= 0 && !writing) writeAddress();
  else writing ||= setTimeout(writeAddress, wait);
}

/** @type {Promise<any> | undefined} */
let stageModule;

/** @param {string} folder */
async function loadStage(folder) {
  const at = (/** @type {string} */ name) => new URL(`${folder}/${name}`, location.href).href;
  /** @param {string} tag @param {object} attributes */
  const load = (tag, attributes) => new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement(tag), attributes, { onload, onerror })));
  const [module] = await Promise.all([import(at("stage.js")), load("link", { rel: "stylesheet", href: at("stage.css") }), load("script", { src: at("plotly.js") })]);
  return module;
}

window.logregTab = {
  stageModule: () => (stageModule ??= loadStage(streamlit.data.stageFolder)),
  tell(status) {
    if (latest && status.number <= latest.number) return;
    latest = status;
    [undo.ariaDisabled, redo.ariaDisabled] = [`${!status.canUndo}`, `${!status.canRedo}`];
    details.ariaChecked = `${status.details}`;
    writeSoon();
  },
  expectAnswer(expected) {
    const waiting = afterStage ?? [];
    afterStage = expected ? waiting : null;
    if (!expected) waiting.forEach((act) => act());
  },
  inOrder,
  linkTo: (query) => location.origin + location.pathname + withStep(query),
  get step() {
    return pausedStep;
  },
  set step(step) {
    if (step === pausedStep) return;
    pausedStep = step;
    writeSoon();
  },
};

// Streamlit's own idea of the query is out of date, and Back should lead from page to page.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  const { pathname } = new URL(url ?? "", location.href);
  if (pathname === location.pathname) return;
  pausedStep = null;
  pushState(state, title, pathname + search());
  remember();
};
addEventListener("popstate", () => {
  pausedStep = null;
  writeAddress();
});

// By a timer and not by a style on the attribute, which changes twice for every picture of a drag.
let slowRun = 0;
new MutationObserver(([{ target }]) => {
  clearTimeout(slowRun);
  if (document.body.classList.contains("working")) document.body.classList.remove("working");
  if (/** @type {HTMLElement} */ (target).dataset.testScriptState === "notRunning") return;
  slowRun = setTimeout(() => document.body.classList.add("working"), SLOW_MS);
}).observe(document.querySelector("[data-testid=stApp]") ?? document.body, { attributeFilter: ["data-test-script-state"] });

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => target instanceof Element && target.closest(MENU_LINKS) && pointLinks());
}

addEventListener("click", (event) => {
  const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
  // By the second click of a double click, another button may stand where the first did.
  if (event.detail > 1 && within(ONE_SHOT_BUTTONS)) {
    event.stopPropagation();
    event.preventDefault();
  }
  const link = /** @type {HTMLElement | null} */ (within(MENU_LINKS) || null);
  if (link && (event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.stopPropagation(); // Streamlit would open the page in this tab
  } else if (link && afterStage) {
    event.stopPropagation();
    event.preventDefault();
    inOrder(() => link.click());
  }
}, { capture: true });

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio], [aria-expanded=false])");
  const key = event.key?.toLowerCase();
  if (typing || event.altKey || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo).click();
});

/** @param {{parentElement: HTMLElement, data: {labels: Record<string, string>, stageFolder: string, status: Status | null}, setTriggerValue: Function}} call */
export default function (call) {
  streamlit = call;
  const { labels, status } = call.data;
  for (const button of bar.children) button.textContent = labels[button.className];
  bar.hidden = !status;
  if (bar.parentElement !== call.parentElement) call.parentElement.append(bar);
  if (status) return logregTab.tell(status);
  writeAddress();
  latest = null; // after a restart, the server numbers its answers afresh
  const kept = withStorage((storage) => JSON.parse(storage.getItem(STORED) ?? "null"));
  call.setTriggerValue("hello", {
    query: location.search.slice(1),
    secret: kept?.secret ?? null,
    sameAddress: kept?.search === location.search,
    hadFile: kept?.hasFile ?? false,
    travelled,
  });
  setTimeout(logregTab.stageModule); // once the hello has gone, so that Plotly starts while the server draws the page
}
