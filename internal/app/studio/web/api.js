// Calls the server's JSON API.

import { token } from "./session.js";

/** A refusal by the server. */
export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Whether a call that failed so may succeed later as it is. @param {unknown} error */
export const isPassing = (error) => error instanceof ApiError && (error.status === 0 || error.status >= 500 || error.status === 429);

const silence = () => new ApiError(0, "The server does not answer.\nIs starflow serve still running?");

/** Asks the user for a new token, and reports whether one was given. */
let askForToken = async () => false;
/** The question that is open. All refused calls wait for it. @type {Promise<boolean> | undefined} */
let asking;

/** @param {() => Promise<boolean>} ask */
export function onTokenRefused(ask) {
  askForToken = ask;
}

/** Reports whether there is another token to try. @param {string} refused */
async function renewToken(refused) {
  if (!asking && token() !== refused) return true;
  asking ??= askForToken().finally(() => {
    asking = undefined;
  });
  return asking;
}

/** @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] @returns {Promise<Response>} */
async function request(method, path, body, signal) {
  const sent = token();
  const headers = { Authorization: `Bearer ${sent}`, "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body), signal }).catch((error) => {
    throw signal?.aborted ? error : silence();
  });
  if (response.status === 401 && (await renewToken(sent))) return request(method, path, body, signal);
  if (!response.ok) {
    const answer = await response.json().catch(() => ({ error: `The server answered with status ${response.status}.` }));
    throw new ApiError(response.status, answer.error);
  }
  return response;
}

/** Keeps as text a number that would lose digits. @param {string} _ @param {unknown} value @param {{source?: string}} [context] */
function exact(_, value, context) {
  return typeof value === "number" && context?.source && context.source.length > 15 && String(value) !== context.source
    ? context.source
    : value;
}

/** @template T @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] @returns {Promise<T>} */
export async function call(method, path, body, signal) {
  const response = await request(method, path, body, signal);
  const text = await response.text().catch((error) => {
    throw signal?.aborted ? error : silence();
  });
  return JSON.parse(text, exact);
}

/** @template T @param {string} path @param {Record<string, string> | string[][]} [query] @returns {Promise<T>} */
export function get(path, query) {
  return call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
}

/** Yields the steps of a run, as many at a time as have arrived. @param {string} id @param {AbortSignal} signal @returns {AsyncGenerator<Progress[]>} */
export async function* progressOf(id, signal) {
  const response = await request("GET", `runs/${encodeURIComponent(id)}/events`, undefined, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}

/** @param {string} path */
export const escapePath = (path) => path.split("/").map(encodeURIComponent).join("/");

/** The addresses of pages. */
export const href = {
  /** @param {string} path @param {Record<string, string>} [query] */
  flow: (path, query) => `#/flows/${escapePath(path)}${query ? `?${new URLSearchParams(query)}` : ""}`,
  /** @param {string} path */
  mirror: (path) => `#/mirror/${escapePath(path)}`,
  /** @param {string} id */
  run: (id) => `#/runs/${encodeURIComponent(id)}`,
  /** @param {string} page @param {Record<string, string>} query */
  page: (page, query) => `#/${page}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`,
};
