// Shows the equation's text, with a button that copies it.

const SAID_MS = 1500;

/** @param {{parentElement: HTMLElement, data: {text: string, copy: string, copied: string}}} call */
export default function ({ parentElement, data }) {
  const holder = parentElement.querySelector("div.equation") ?? parentElement.appendChild(document.createElement("div"));
  holder.className = "equation";
  if (holder.querySelector("pre")?.textContent === data.text) return;
  const text = Object.assign(document.createElement("pre"), { textContent: data.text });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: data.copy });
  button.onclick = () => {
    getSelection()?.selectAllChildren(text);
    // Unlike navigator.clipboard, this works without https. If it is refused, the text stays selected.
    if (!document.execCommand("copy")) return;
    getSelection()?.removeAllRanges();
    button.textContent = data.copied;
    setTimeout(() => (button.textContent = data.copy), SAID_MS);
  };
  holder.replaceChildren(button, text);
}
