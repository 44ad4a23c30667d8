// The short message at the foot of the map.
import { $, h } from "../dom.js";

const SHOWN_MS = 7000;
let timer = 0;

/** @param {"news" | "error"} kind @param {...(Node | string)} content */
function show(kind, ...content) {
  const element = $("#toast");
  element.replaceChildren(...content);
  element.dataset.kind = kind;
  element.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_MS);
}

export function dismiss() {
  $("#toast").hidden = true;
}

/** Tells the user for a few seconds what went wrong. @param {{message: string}} error */
export function toast({ message }) {
  show("error", message);
}

/** Tells what happened, and may offer a next step. @param {string} text @param {{label: string, run: () => void}} [offer] */
export function tell(text, offer) {
  if (!offer) return show("news", text);
  const click = () => {
    dismiss();
    offer.run();
  };
  show("news", h("span", {}, text), h("button", { click }, offer.label));
}
