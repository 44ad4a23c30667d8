import { $ } from "../dom.js";

const SHOWN_MS = 7000;
let timer = 0;

/** Tells the user for a few seconds what went wrong. @param {Error} error */
export function toast({ message }) {
  const element = $("#toast");
  element.textContent = message;
  element.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (element.hidden = true), SHOWN_MS);
}
