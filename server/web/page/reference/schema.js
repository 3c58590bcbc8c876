// JSON Schemas and their descriptions, in words and tables.

import { el, table } from "../base/dom.js";

/** @import { Child } from "../base/dom.js" */

/** @typedef {Record<string, any>} Part Any object of the OpenAPI document, or of a schema. */
/** @typedef {{name: string, schema: Part, required?: boolean, description?: string, in?: string}} Field */

/**
 * Of Markdown, the documents use only `code`.
 * @param {string} [text]
 */
export const prose = (text = "") =>
  text.split("`").map((piece, i) => (i % 2 === 1 ? el("code", {}, piece) : piece));

/**
 * The forms that a value may take. A pattern beside a list of words only lets them ignore case.
 * @type {(schema: Part) => Part[]}
 */
function choicesOf(schema) {
  /** @type {Part[] | undefined} */
  const choices = schema.anyOf ?? schema.oneOf;
  if (!choices) return [schema];
  return (choices[0].enum && choices[1]?.pattern ? [choices[0]] : choices).flatMap(choicesOf);
}

/** @type {(schema: Part) => Child[]} */
function nameOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.startsWith("#") ? schema.$ref.split("/").at(-1) : "Scene";
    return [el("a", { href: `#api/${name}` }, name)];
  }
  if ("const" in schema || schema.enum) {
    /** @type {unknown[]} */
    const words = schema.enum ?? [schema.const];
    return words.flatMap((word) => [el("code", {}, String(word)), " "]);
  }
  if (schema.items) {
    const count =
      schema.maxItems && schema.minItems === schema.maxItems ? `${schema.maxItems} × ` : "list of ";
    return [count, ...typeOf(schema.items)];
  }
  return [schema.format ?? schema.contentEncoding ?? [schema.type ?? "any"].flat().join(" or ")];
}

/**
 * @param {Part} schema
 * @param {boolean} [isScene] In a scene any key may be null, which goes without saying.
 * @returns {Child[]}
 */
export const typeOf = (schema, isScene = false) =>
  choicesOf(schema)
    .filter(({ type }) => !isScene || type !== "null")
    .flatMap((choice, i) => [i > 0 && " or ", ...nameOf(choice)]);

/** @param {Part} schema */
function boundsOf(schema) {
  const { minimum, maximum } = choicesOf(schema)[0];
  // Bounds such as 1e15 only keep numbers finite.
  const least = minimum > 0 && minimum < 1e-5 ? "above 0" : minimum > -1e9 && `from ${minimum}`;
  const range = [least, maximum < 1e9 && `up to ${maximum}`].filter(Boolean).join(" ");
  const fallback = "default" in schema && `${JSON.stringify(schema.default)} by default`;
  return [range, fallback].filter(Boolean).join("; ");
}

/**
 * @param {Field[]} fields
 * @param {boolean} [isScene]
 */
export function fieldTable(fields, isScene) {
  const rows = fields.map(({ name, schema, description, ...field }) => {
    const notes = [field.in !== "query" && field.in, field.required && "required"].filter(Boolean);
    return [
      el("span", {}, el("code", { className: "key" }, name), el("small", {}, notes.join(", "))),
      el("span", {}, ...typeOf(schema, isScene), el("small", {}, boundsOf(schema))),
      el("span", {}, ...prose(description)),
    ];
  });
  return table(["Name", "Type", "Meaning"], rows);
}

/**
 * An object's members, with those of the objects in it that have no name of their own.
 * @type {(schema: Part, isScene?: boolean, prefix?: string) => Field[]}
 */
export const fieldsOf = (schema, isScene, prefix = "") =>
  choicesOf(schema).flatMap(({ properties = {}, required = [] }) =>
    Object.entries(properties).flatMap(([key, member]) => [
      {
        name: prefix + key,
        schema: member,
        description: member.description,
        required: isScene && required.includes(key),
      },
      ...fieldsOf(member.items ?? member, isScene, `${prefix}${key}${member.items ? "[]" : ""}.`),
    ]),
  );

/** @type {(name: string, schema: Part, isScene: boolean) => HTMLElement} */
export function articleOnSchema(name, schema, isScene) {
  const fields = fieldsOf(schema, isScene);
  const members =
    schema.required?.length > 0 && prose(`It has \`${schema.required.join("`, `")}\`.`);
  return el(
    "article",
    { id: `api/${name}` },
    el("h3", {}, name),
    schema.description && el("p", {}, ...prose(schema.description)),
    fields.length > 0 ? fieldTable(fields, isScene) : el("p", {}, ...(members || typeOf(schema))),
  );
}
