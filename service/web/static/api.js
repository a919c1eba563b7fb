// The whole of the page's contact with the service: copy this file to start a client of your own.

const KEY_ITEM = "oddsmith-api-key";

/** An RFC 9457 problem. With status 422, `errors` has a pointer for each field that is wrong. */
export class Problem extends Error {
  constructor({ code, detail, errors = [] }) {
    super(detail);
    this.code = code;
    this.errors = errors;
  }
}

export const apiKey = () => sessionStorage.getItem(KEY_ITEM);
export const setApiKey = (key) => sessionStorage.setItem(KEY_ITEM, key);

const urlOf = (path) => new URL(`.${path}`, document.baseURI).href;

/** Resolves to the reply's JSON, or to a Blob for a chart. */
export async function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  if (apiKey()) headers.Authorization = `Bearer ${apiKey()}`;
  const response = await fetch(urlOf(path), { method: "POST", headers, body: JSON.stringify(body), signal });
  const type = response.headers.get("Content-Type") ?? "";
  if (response.ok) return type.includes("json") ? response.json() : response.blob();
  throw new Problem(type.includes("json") ? await response.json() : { detail: `The server answered ${response.status}.` });
}

export function curlFor(path, body) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const authorization = apiKey() ? ['-H "Authorization: Bearer $API_KEY"'] : [];
  const parts = [`curl ${quoted(urlOf(path))}`, "-H 'Content-Type: application/json'", ...authorization];
  return [...parts, `-d ${quoted(JSON.stringify(body))}`].join(" \\\n  ");
}
