// Lists whose figures change all the time. A row stays the same element, and so keeps the
// keyboard's focus and a click in progress.
import { $, h, setText } from "../dom.js";

/**
 * @typedef {object} Entry
 * @property {string} name It tells the entry from the others of its list.
 * @property {string} look The class of its legend key.
 * @property {string} note
 * @property {string} figure
 * @property {boolean} [alarm]
 */

/** @param {string} name @param {(name: string) => void} choose */
function make(name, choose) {
  const parts = [h("i"), h("span", { class: "name" }, name), h("small"), h("b")];
  const button = h("button", { class: "row", title: name, click: () => choose(name) }, ...parts);
  return h("li", { "data-name": name }, button);
}

/** @param {string} selector @param {Entry[]} entries @param {(name: string) => void} choose */
export function showEntries(selector, entries, choose) {
  const list = $(selector);
  const names = new Set(entries.map(({ name }) => name));
  const kept = new Map([...list.children].map((item) => [item.getAttribute("data-name"), item]));
  kept.forEach((item, name) => names.has(name ?? "") || item.remove());
  entries.forEach(({ name, look, note, figure, alarm = false }, index) => {
    const item = kept.get(name) ?? make(name, choose);
    const [key, , small, bold] = item.children[0].children;
    if (key.className !== `key ${look}`) key.className = `key ${look}`;
    setText(small, note);
    setText(bold, figure);
    bold.classList.toggle("alarm", alarm);
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  });
}
