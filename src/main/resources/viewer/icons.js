/** @type {Record<string, string>} */
const PATHS = {
  select: "M3.5 2.5l9 5-4 1.2-1.7 4.3z",
  wall: "M3.8 12.2l8.4-8.4M2 11l3 3M11 2l3 3",
  closure: "M2.5 2.5h11v11h-11zM2.5 9L9 2.5M7 13.5L13.5 7",
  slow: "M2.5 2.5h11v11h-11zM6 6h.01M10 6h.01M6 10h.01M10 10h.01",
  "one-way": "M2.5 8h11M9.5 4l4 4-4 4",
  zone: "M2.5 5V2.5H5M7 2.5h2M11 2.5h2.5V5M13.5 7v2M13.5 11v2.5H11M9 13.5H7M5 13.5H2.5V11M2.5 9V7M8 8h.01",
  link: "M2 10h4v4H2zM10 2h4v4h-4zM6 10l4-4",
  reach:
    "M8 8h.01M5.2 5.2a4 4 0 000 5.6M10.8 5.2a4 4 0 010 5.6M3.2 3.2a6.8 6.8 0 000 9.6M12.8 3.2a6.8 6.8 0 010 9.6",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  goal: "M4 14V2.5h8.5l-2 3 2 3H4",
  lift: "M6 13.5h7.5M6 13.5L2 9.5l7-7 5 5-6 6M5.5 6l5 5",
  route:
    "M4.5 12.5H8v-9h3.5M1.5 12.5a1.5 1.5 0 103 0 1.5 1.5 0 10-3 0M11.5 3.5a1.5 1.5 0 103 0 1.5 1.5 0 10-3 0",
  send: "M14 2L2 6.5l4.5 3L9.5 14zM14 2L6.5 9.5",
  theme: "M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7z",
  keys: "M1.5 4h13v8h-13zM4.5 6.5h.01M8 6.5h.01M11.5 6.5h.01M5.5 9.5h5",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  close: "M4 4l8 8M12 4l-8 8",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  back: "M4 3.5v9M12.5 3.5L6.5 8l6 4.5z",
  forward: "M12 3.5v9M3.5 3.5l6 4.5-6 4.5z",
};

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
