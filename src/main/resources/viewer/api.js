/** Makes this page's change ids, overlay names and agent name unique. */
export const pageId = Math.random().toString(36).slice(2, 6).padEnd(4, "0");

/** The agent that this page asks for routes as. */
export const ownAgent = `viewer-${pageId}`;

/** A call that failed. */
export class HttpError extends Error {
  /** @param {number} status 0 if the server did not answer. @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Whether it is an outage or a busy server, so that the same call may work later. */
  get isPassing() {
    return [0, 503, 504].includes(this.status);
  }
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query Nulls are left out. */

const TIMEOUT_MS = 60_000;

/** @param {string} route @param {Query | [string, string][]} query @param {RequestInit} init */
async function call(route, query, init) {
  const given = (Array.isArray(query) ? query : Object.entries(query)).filter(
    ([, value]) => value != null,
  );
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  let response, body;
  try {
    response = await fetch(`api/${route}?${search}`, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...init,
    });
    body = await response.json();
  } catch {
    // A reply that is not JSON comes from a proxy that cannot reach the server either.
    throw new HttpError(0, "The server does not answer.");
  }
  if (!response.ok) throw new HttpError(response.status, body.error);
  return body;
}

/** @param {object} body @returns {RequestInit} */
function posting(body) {
  return {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
}

/** @param {string} route @param {Query} [query] */
export function get(route, query = {}) {
  return call(route, query, {});
}

/** @param {string} route @param {object} body @param {Query} [query] */
export function post(route, body, query = {}) {
  return call(route, query, posting(body));
}

/** It has no time limit, since a file can be large. @param {string} route @param {File[]} files @param {[string, string][]} query */
export function postFiles(route, files, query) {
  const body = new FormData();
  files.forEach((file) => body.append("files", file));
  return call(route, query, { method: "POST", body, signal: null });
}

/** A call that outlives the page. @param {string} route @param {object} body */
export function postOnLeaving(route, body) {
  call(route, {}, { ...posting(body), keepalive: true }).catch(() => {});
}

/** Large arrays of numbers come as little-endian bytes in base 64. @param {string} text */
export function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes.buffer;
}
