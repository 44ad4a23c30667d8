// The lists of the side panels.
import { $, fill, h } from "../dom.js";
import { number } from "../format.js";

const MAX_ROWS = 200;

/**
 * @param {string} name
 * @param {string} note
 * @param {Parameters<typeof h>[1]} attributes
 * @param {string} [key] The class of its legend key.
 * @param {string} [details] A second line.
 */
export function row(name, note, attributes, key, details) {
  const parts = [h("span", { class: "name" }, name), h("small", {}, note)];
  const swatch = key ? h("i", { class: `key ${key}` }) : null;
  return h(
    "button",
    { class: "row", title: name, ...attributes },
    swatch,
    ...parts,
    details ? h("small", { class: "details" }, details) : null,
  );
}

/**
 * @template T
 * @param {string} selector
 * @param {T[]} items
 * @param {(item: T) => Element} render
 * @param {string} none What an empty list says.
 */
export function list(selector, items, render, none) {
  const rows = items.slice(0, MAX_ROWS).map(render);
  const more = items.length - rows.length;
  if (more || !rows.length)
    rows.push(h("li", { class: "none" }, more ? `and ${number(more)} more` : none));
  fill($(selector), rows);
}
