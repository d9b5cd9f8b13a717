// The page's only way to the server. Streams and pictures use it too, since they must carry the same headers.
import { keyFor } from "./repeats.js";

/** Sent with every request. They pick the workspace. */
export const headers = {};

/** Fires `change`, with `{ id, effect, remains, result }`, for each write that can be undone. */
export const writes = new EventTarget();

export class Failure extends Error {
  constructor(message, status = 0, question = null) {
    super(message);
    Object.assign(this, { status, question });
  }
}

/** The version of the data that this tab read last, and those that its own edits have made. */
const versions = { read: null, made: [], editing: null };
const MOST_MADE = 100;

export const versionRead = () => versions.read;

/** An edit that `save` sends is refused with 412 if it would overwrite what has changed since `version`. */
export async function fromVersion(version, save) {
  versions.editing = version;
  try {
    return await save();
  } finally {
    versions.editing = null;
  }
}

function seen(method) {
  if (!versions.editing || !["PUT", "PATCH"].includes(method)) return {};
  return { "X-LifeOS-Seen": [versions.editing, ...versions.made].join(",") };
}

/** Turns a cut connection into a `Failure`. */
async function reaching(attempt) {
  try {
    return await attempt;
  } catch (error) {
    throw error.name === "AbortError" ? error : new Failure("LifeOS cannot be reached. Is it still running?");
  }
}

async function send(method, path, body, signal, more = {}) {
  const json = body !== undefined && !(body instanceof FormData);
  const response = await reaching(
    fetch(path, {
      method,
      signal,
      body: json ? JSON.stringify(body) : body,
      headers: { ...headers, ...more, ...(json && { "Content-Type": "application/json" }) },
    }),
  );
  if (response.ok) return response;
  const { detail, question, current } = await response.json().catch(() => ({}));
  const failure = new Failure(typeof detail === "string" ? detail : "Something went wrong.", response.status, question);
  const [saved, version] = [response.headers.has("X-LifeOS-Change"), response.headers.get("X-LifeOS-Version")];
  throw Object.assign(failure, { saved, version, current });
}

const resultOf = (response) => (response.status === 204 ? null : reaching(response.json()));

async function read(path, signal) {
  const response = await send("GET", path, undefined, signal);
  // Reminders are asked for by the clock, whatever the page shows.
  if (!path.startsWith("/api/reminders")) versions.read = response.headers.get("X-LifeOS-Version") ?? versions.read;
  return resultOf(response);
}

const justAsked = new Map();

/** The parts of a view that ask for one address at the same moment share a request. Each gets its own copy. */
async function readOnce(path, signal) {
  if (!justAsked.size) queueMicrotask(() => justAsked.clear());
  const earlier = justAsked.get(path);
  const asked = earlier && earlier.signal === signal ? earlier : { signal, result: read(path, signal), readers: 0 };
  justAsked.set(path, asked);
  asked.readers++;
  const result = await asked.result;
  return asked.readers > 1 ? structuredClone(result) : result;
}

function effectOf(method, body, response) {
  if (method === "DELETE") return "deleted";
  return body instanceof FormData ? "imported" : response.headers.get("X-LifeOS-Effect");
}

/**
 * A write that is `quiet` offers no Undo.
 * @param {string} method
 * @param {string} path
 * @param {any} [body]
 * @param {{ signal?: AbortSignal, quiet?: boolean }} [options]
 */
async function call(method, path, body = undefined, { signal, quiet = false } = {}) {
  if (method === "GET") return readOnce(path, signal);
  const sending = keyFor(headers, method, path, body);
  try {
    const response = await send(method, path, body, signal, { "Idempotency-Key": sending.key, ...seen(method) });
    const result = await resultOf(response);
    const [id, made] = [response.headers.get("X-LifeOS-Change"), response.headers.get("X-LifeOS-Version")];
    if (made) versions.made = [...versions.made, ...made.split(",")].slice(-MOST_MADE);
    const remains = response.headers.get("X-LifeOS-Deleted");
    const detail = { id, effect: effectOf(method, body, response), remains, result };
    if (id && !quiet && !sending.answered) writes.dispatchEvent(new CustomEvent("change", { detail }));
    sending.settle();
    return result;
  } catch (error) {
    // A proxy's 5xx leaves it open whether the request arrived.
    if (error.status >= 400 && error.status < 500) sending.settle();
    throw error;
  }
}

function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const api = {
  call,
  get: (path, query, signal) => call("GET", withQuery(path, query), undefined, { signal }),
  post: (path, body = {}, options = {}) => call("POST", path, body, options),
  put: (path, body) => call("PUT", path, body),
  patch: (path, body, options = {}) => call("PATCH", path, body, options),
  delete: (path, query) => call("DELETE", withQuery(path, query)),
  /** A picture or a sound. With a body, the request is a POST. */
  blob: async (path, body, signal) => (await send(body ? "POST" : "GET", path, body, signal)).blob(),

  upload(path, file, fields = {}, signal = undefined) {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) if (value != null && value !== "") form.append(name, value);
    form.append("file", file);
    return call("POST", path, form, { signal });
  },

  async download(path, name) {
    saveFile(await api.blob(path), name);
  },
};

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Server-sent events, as `{ event, data }`. */
export async function* listen(path, signal) {
  const reader = (await send("GET", path, undefined, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reaching(reader.read()); !chunk.done; chunk = await reaching(reader.read())) {
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const field = (name) =>
        block
          .split("\n")
          .find((line) => line.startsWith(name))
          ?.slice(name.length);
      yield { event: field("event: "), data: JSON.parse(field("data: ") ?? "null") };
    }
  }
}

/** The updates of a streaming endpoint. Aborting the signal frees the model. */
export async function* stream(name, args, signal) {
  const path = `/gradio_api/call/${name}`;
  // Not the chat's id, which a message that started a chat has when it is sent again.
  const sending = keyFor(headers, "POST", path, args[0]);
  const started = await send("POST", path, { data: args }, signal, { "Idempotency-Key": sending.key });
  const { event_id: id } = await resultOf(started);
  for await (const { event, data } of listen(`${path}/${id}`, signal)) {
    if (event === "error" || (event === "generating" && data[0].card.kind !== "working")) sending.settle();
    if (event === "error") throw new Failure(data?.error ?? "Something went wrong.");
    if (event === "generating") yield data[0];
  }
}
