/**
 * Builds an element. Strings become text nodes, so no name can turn into markup.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | (() => void)>} [attributes] A function is a listener.
 * @param {...(Node | string | null)} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => child !== null));
  return element;
}

/**
 * Finds an element that must exist.
 *
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} selector
 * @param {new () => Kind} [kind]
 */
export function $(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks ${selector}`);
  return /** @type {Kind} */ (element);
}

/** Leaves equal text alone, so that it can be selected. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes `children` the content of `parent`, but keeps each present child that looks the same, and
 * with it the keyboard's focus and any click in progress. Children that look the same must
 * therefore act the same. If the focus was in a child that goes, it moves to the one in its place.
 *
 * @param {Element} parent
 * @param {Element[]} children
 */
export function fill(parent, children) {
  const present = [...parent.children];
  const focused = present.findIndex((old) => old.contains(document.activeElement));
  const button =
    focused < 0
      ? -1
      : buttonsOf(present[focused]).indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const wanted = children.map((child) => {
    const index = present.findIndex((old) => old.isEqualNode(child));
    return index < 0 ? child : present.splice(index, 1)[0];
  });
  present.forEach((old) => old.remove());
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
  if (button < 0 || parent.contains(document.activeElement)) return;
  const heirs = buttonsOf(wanted[Math.min(focused, wanted.length - 1)] ?? parent);
  (heirs[button] ?? heirs[0])?.focus({ preventScroll: true });
}

/** @param {Element} element @returns {HTMLElement[]} */
function buttonsOf(element) {
  return element instanceof HTMLButtonElement ? [element] : [...element.querySelectorAll("button")];
}

/** The children of a `dl`. A term with no value is left out. @param {Record<string, unknown>} values */
export function definitions(values) {
  return Object.entries(values).flatMap(([term, value]) =>
    value ? [h("dt", {}, term), h("dd", {}, String(value))] : [],
  );
}
