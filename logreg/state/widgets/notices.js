// Shows the notices that Python wrote, and sends back the offer that is clicked.

/** @param {{parentElement: HTMLElement, data: {markup: string}, setTriggerValue: Function}} call */
export default function ({ parentElement, data, setTriggerValue }) {
  const holder = parentElement.querySelector("section") ?? parentElement.appendChild(document.createElement("section"));
  holder.innerHTML = data.markup;
  for (const button of holder.querySelectorAll("button")) {
    button.onclick = () => setTriggerValue("offer", [button.dataset.message, button.value]);
  }
}
