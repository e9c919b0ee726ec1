// Calls the server's JSON API.

/** A refusal by the server. */
export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Keeps the token for this tab alone. @param {string} token */
export function signIn(token) {
  sessionStorage.setItem("token", token);
}

/** @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
async function request(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem("token") ?? ""}`, "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body), signal }).catch((error) => {
    throw signal?.aborted ? error : new ApiError(0, "The server does not answer.\nIs starflow serve still running?");
  });
  if (!response.ok) {
    const answer = await response.json().catch(() => ({ error: response.statusText }));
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
  return JSON.parse(await (await request(method, path, body, signal)).text(), exact);
}

/** @template T @param {string} path @param {Record<string, string>} [query] @returns {Promise<T>} */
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
  /** @param {string} id */
  run: (id) => `#/runs/${encodeURIComponent(id)}`,
  /** @param {string} page @param {Record<string, string>} query */
  page: (page, query) => `#/${page}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`,
};
