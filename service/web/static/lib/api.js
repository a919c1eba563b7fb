// The whole of the page's contact with the service.

import { keep, recall } from "./storage.js";
import { readStream } from "./stream.js";

const STREAM = "application/x-ndjson";
const KEY_ITEM = "oddsmith-api-key";

/** An RFC 9457 problem. With status 422, `errors` has a pointer for each field that is wrong. */
export class Problem extends Error {
  constructor({ code, detail, errors = [] }, retryAfter = null) {
    super(detail);
    Object.assign(this, { code, errors, retryAfter });
  }
}

export const apiKey = () => recall(KEY_ITEM);
export const setApiKey = (key) => keep(KEY_ITEM, key);

const urlOf = (path) => new URL(`.${path}`, document.baseURI).href;

/** `body` is an object, a FormData, or nothing for a GET. Resolves to JSON, or to a Blob for a chart.
 * Options: `signal`, `onProgress`, `method`, more `headers`, and `inLines` to have a review streamed. */
export async function send(path, body, { signal, onProgress, method = body ? "POST" : "GET", ...options } = {}) {
  const isFile = body instanceof FormData;
  const headers = { ...options.headers };
  if (isFile || options.inLines) headers.Accept = STREAM;
  if (!isFile) headers["Content-Type"] = "application/json";
  if (apiKey()) headers.Authorization = `Bearer ${apiKey()}`;
  const response = await fetch(urlOf(path), { method, headers, signal, body: isFile ? body : JSON.stringify(body) });
  if (response.headers.get("Content-Type") === STREAM) {
    const { reply, problem } = await readStream(response, onProgress);
    if (problem) throw signal?.reason ?? new Problem(problem);
    return reply;
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  if (response.ok) return isJson ? response.json() : response.blob();
  const problem = isJson ? await response.json() : { detail: `The server answered ${response.status}.` };
  throw new Problem(problem, Number(response.headers.get("Retry-After")) || null);
}

export const asProblem = (error) =>
  error instanceof Problem ? error : new Problem({ detail: "The server cannot be reached." });

export function curlFor(path, body) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const data =
    body instanceof FormData
      ? [
          `-H 'Accept: ${STREAM}'`,
          ...[...body].map(([name, file]) => `-F ${quoted(`${name}=@"${file.name.replace(/["\\]/g, "\\$&")}"`)}`),
        ]
      : ["-H 'Content-Type: application/json'", `-d ${quoted(JSON.stringify(body))}`];
  const authorization = apiKey() ? ['-H "Authorization: Bearer $API_KEY"'] : [];
  return [`curl ${quoted(urlOf(path))}`, ...authorization, ...data].join(" \\\n  ");
}
