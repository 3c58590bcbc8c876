// The API's reference, written out from the server's own OpenAPI document.

import { requestJson } from "../api/client.js";
import { el, fill, part, table } from "../base/dom.js";
import { messageOf } from "../base/wording.js";
import { articleOnSchema, fieldsOf, fieldTable, prose, typeOf } from "./schema.js";

/** @import { Part } from "./schema.js" */

/** @type {[string, RegExp][]} Each path goes under the first that matches it. */
const chapters = [
  ["Rendering", /^\/v1\/(render|validate)/],
  ["Grading", /^\/v1\/(compare|grade|explain)/],
  ["Jobs", /^\/v1\/jobs/],
  ["Assets", /^\/v1\/assets/],
  ["The server", /^/],
];

/**
 * Parameters, bodies and answers are written out where they are used. Schemas stay links.
 * @type {(api: Part, node: Part) => Part}
 */
function resolved(api, node) {
  const [, , kind, name] = node.$ref?.split("/") ?? [];
  return node.$ref ? api.components[kind][name] : node;
}

/** @param {string} method */
const methodTag = (method) => el("span", { className: `method ${method}` }, method.toUpperCase());

/** @type {(content: Part | undefined) => HTMLElement} */
function contentOf(content = {}) {
  const entries = Object.entries(content).map(([type, { schema }]) => {
    const parts = Object.keys(schema?.properties ?? {});
    const shape = parts.length > 0 ? [`parts: ${parts.join(", ")}`] : schema ? typeOf(schema) : [];
    return el("li", {}, el("code", {}, type), " ", ...shape);
  });
  return el("ul", { className: "media" }, ...entries);
}

/** @type {(api: Part, operation: Part) => (HTMLElement | false)[]} */
function inputsOf(api, { parameters = [], requestBody }) {
  const fields = /** @type {Part[]} */ (parameters).flatMap((each) => {
    const parameter = /** @type {any} */ (resolved(api, each));
    return parameter.explode ? fieldsOf(parameter.schema) : [parameter];
  });
  const body = requestBody && resolved(api, requestBody);
  return [
    body && el("h4", {}, "Body"),
    body?.description && el("p", {}, ...prose(body.description)),
    body && contentOf(body.content),
    fields.length > 0 && el("h4", {}, "Parameters"),
    fields.length > 0 && fieldTable(fields),
  ];
}

/** @type {(api: Part, operation: Part) => (HTMLElement | false)[]} */
function answersOf(api, operation) {
  const answers = Object.entries(operation.responses).map(([status, each]) => {
    const { description, content, headers = {} } = resolved(api, each);
    const isError = Number(status) >= 400;
    const notes = Object.entries(headers).map(([name, header]) =>
      el("p", { className: "muted" }, el("code", {}, name), " ", ...prose(header.description)),
    );
    const meaning = el("div", {}, ...prose(description), !isError && contentOf(content), ...notes);
    return { isError, status, row: [el("b", {}, status), meaning] };
  });
  /** @param {typeof answers} some */
  const tableOf = (some) =>
    table(
      ["Status", "Meaning"],
      some.map(({ row }) => row),
    );
  const errors = answers.filter(({ isError }) => isError);
  const summary = el("summary", {}, `Errors: ${errors.map(({ status }) => status).join(", ")}`);
  return [
    el("h4", {}, "Answers"),
    tableOf(answers.filter(({ isError }) => !isError)),
    errors.length > 0 && el("details", {}, summary, tableOf(errors)),
  ];
}

/** @type {(api: Part, operation: Part) => HTMLElement} */
function articleOn(api, operation) {
  const { operationId, method, path, summary, description, security } = operation;
  const isOpen = security?.length === 0 && el("span", { className: "muted" }, "needs no key");
  return el(
    "article",
    { id: `api/${operationId}` },
    el("h3", {}, summary),
    el("p", { className: "route" }, methodTag(method), el("code", {}, path), isOpen),
    description && el("p", {}, ...prose(description)),
    ...inputsOf(api, operation),
    ...answersOf(api, operation),
  );
}

/**
 * @param {string} title
 * @param {Record<string, Part>} schemas
 * @param {boolean} areScenes
 */
function writeSchemas(title, schemas, areScenes) {
  const links = Object.keys(schemas).map((name) => el("a", { href: `#api/${name}` }, name));
  const articles = Object.entries(schemas).map((each) => articleOnSchema(...each, areScenes));
  part("api-contents").append(el("b", {}, title), ...links);
  part("api-text").append(el("h2", {}, title), ...articles);
}

/** The scene's schema is a document of its own, and may need a key. */
async function sceneSchemas() {
  try {
    const { $defs, ...scene } = await requestJson("v1/schema");
    return { Scene: scene, ...$defs };
  } catch (error) {
    return {
      Scene: {
        type: "object",
        description: `Its keys come from \`/v1/schema\`. ${messageOf(error)}`,
      },
    };
  }
}

export async function writeReference() {
  /** @type {[Part, Part]} */
  const [api, scenes] = await Promise.all([requestJson("openapi.json"), sceneSchemas()]);
  /** @type {Part[]} */
  const operations = Object.entries(api.paths).flatMap(([path, methods]) => {
    const chapter = chapters.find(([, paths]) => paths.test(path))?.[0];
    return Object.entries(methods).map(([method, rest]) => ({ ...rest, method, path, chapter }));
  });

  const [contents, text] = [fill(part("api-contents")), fill(part("api-text"))];
  for (const [title] of chapters) {
    const own = operations.filter(({ chapter }) => chapter === title);
    const links = own.map(({ operationId, method, path }) =>
      el("a", { href: `#api/${operationId}` }, methodTag(method), path),
    );
    contents.append(el("b", {}, title), ...links);
    text.append(el("h2", {}, title), ...own.map((operation) => articleOn(api, operation)));
  }
  writeSchemas("Scenes", scenes, true);
  writeSchemas("Answers", api.components.schemas, false);
  part("api-version").textContent = api.info.version;
  fill(part("api-about"), ...prose(api.info.description));
}
