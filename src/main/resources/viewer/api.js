/** The server answered with an error status. Any other failure means that it could not be reached. */
export class HttpError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const TIMEOUT_MS = 60_000;

/** @param {string} url @param {RequestInit} init */
async function call(url, init) {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const body = await response.json();
  if (!response.ok) throw new HttpError(response.status, body.error);
  return body;
}

/**
 * @param {string} route
 * @param {Record<string, string | number | boolean | null | undefined>} [query] Nulls are left out.
 */
export function get(route, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return call(`api/${route}?${search}`, {});
}

/** @param {string} route @param {object} event @param {RequestInit} [init] */
export function post(route, event, init = {}) {
  const headers = { "Content-Type": "application/json" };
  return call(`api/${route}`, { ...init, method: "POST", headers, body: JSON.stringify(event) });
}

/** Large arrays of numbers come as little-endian bytes in base 64. @param {string} text */
export function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes.buffer;
}
