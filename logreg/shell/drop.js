// A file may be dropped anywhere on the page. It is handed to an uploader, so it is checked and sent like any other.

const UPLOADER = "[data-testid=stFileUploaderDropzone]";
const SIDEBAR = "[data-testid=stSidebar]";
let draggedFromPage = false; // a picture of the page's own counts as a file too

/** @param {Event} event @param {string} selector */
const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {DragEvent} event */
const bringsFile = (event) => !draggedFromPage && !!event.dataTransfer?.types.includes("Files");

/** Outside the sidebar, a view or a popover that asks for a file comes first. @param {Event} event */
function uploaderFor(event) {
  const places = around(event, SIDEBAR) ? [SIDEBAR] : ["[data-testid=stPopoverBody]", "[data-testid=stMain]", SIDEBAR];
  return places.map((place) => document.querySelector(`${place} ${UPLOADER}`)).find(Boolean);
}

/** @param {Element | null | undefined} uploader @param {File} file */
function handOver(uploader, file) {
  const [input, carrier] = [uploader?.querySelector("input"), new DataTransfer()];
  if (!input) return;
  carrier.items.add(file);
  input.files = carrier.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  // A closed sidebar would hide which table is open, and that a file is too large.
  const opener = /** @type {HTMLElement | null} */ (document.querySelector("[data-testid=stExpandSidebarButton]"));
  if (input.closest(SIDEBAR)) opener?.click();
}

/** @param {boolean} shown */
const invite = (shown) => document.body.classList.toggle("dropping", shown);

addEventListener("dragstart", () => (draggedFromPage = true));
addEventListener("dragend", () => (draggedFromPage = false));
addEventListener("dragleave", (event) => event.relatedTarget || invite(false), { capture: true });
addEventListener("dragover", (event) => {
  if (!bringsFile(event)) return;
  event.preventDefault();
  invite(!around(event, UPLOADER));
}, { capture: true });
addEventListener("drop", (event) => {
  invite(false);
  if (!bringsFile(event) || around(event, UPLOADER)) return;
  event.preventDefault(); // or the browser would leave the page for the file
  const file = event.dataTransfer?.files[0];
  if (file) handOver(uploaderFor(event), file);
}, { capture: true });

// An uploader with the focus takes a paste, and would choose the picture that Excel copies beside the cells.
addEventListener("paste", (event) => {
  const [uploader, cells] = [around(event, UPLOADER), event.clipboardData?.getData("text/plain")];
  if (!uploader || !cells?.trim().includes("\n")) return; // a copied file has its name as text
  event.stopPropagation();
  handOver(uploader, new File([cells], "pasted-table.txt"));
}, { capture: true });
