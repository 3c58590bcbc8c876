// Calls to the server. Addresses are relative, so the page also works under a gateway's prefix.

/** @import { Problem } from "./answers.js" */

/**
 * @typedef {object} Call
 * @property {string} [method] POST if there is a body, and otherwise GET.
 * @property {Record<string, string>} [query]
 * @property {BodyInit} [body]
 * @property {AbortSignal} [signal]
 */

/** The server's refusal, or its silence, which has the status 0. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** The key lasts as long as the tab. */
export const apiKey = {
  get: () => sessionStorage.getItem("lambert.key") ?? "",
  /** @param {string} key */
  set: (key) => sessionStorage.setItem("lambert.key", key),
  /** Called when the server asks for a key, or does not know this one. */
  onRefused: () => {},
};

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export function addressOf(path, query) {
  const address = new URL(path, document.baseURI);
  address.search = new URLSearchParams(query).toString();
  return address.href;
}

/** @param {Response} response */
async function problemOf(response) {
  if (response.headers.get("Content-Type") === "application/problem+json") return response.json();
  return { status: response.status, detail: `The server answered ${response.status}.` };
}

/**
 * @param {string} path
 * @param {Call} [call]
 * @param {Record<string, string>} [headers]
 * @throws {Refusal}
 */
export async function request(path, { query, body, signal, method } = {}, headers = {}) {
  const key = apiKey.get();
  const response = await fetch(addressOf(path, query), {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: key ? { ...headers, Authorization: `Bearer ${key}` } : headers,
    body,
    signal,
  }).catch(() => {
    signal?.throwIfAborted();
    throw new Refusal({ status: 0, detail: "The server does not answer." });
  });
  if (response.ok) return response;
  if (response.status !== 401) throw new Refusal(await problemOf(response));
  if (key === apiKey.get()) apiKey.onRefused();
  const detail = key ? "The server does not know this API key." : "The server needs an API key.";
  throw new Refusal({ status: 401, detail });
}

/**
 * @param {string} path
 * @param {Call} [call]
 */
export async function requestJson(path, call) {
  return (await request(path, call, { Accept: "application/json" })).json();
}

/**
 * @param {string} path
 * @param {Call} [call]
 */
export async function requestBlob(path, call) {
  return (await request(path, call)).blob();
}
