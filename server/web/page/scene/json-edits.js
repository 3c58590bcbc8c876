// Changes to the text of valid JSON that leave the rest of it as its author laid it out.

import { membersAt, Places } from "./json-places.js";

/** @import { Member, Path } from "./json-places.js" */

/** @type {(text: string, from: number, to: number, piece: string) => string} */
export const splice = (text, from, to, piece) => text.slice(0, from) + piece + text.slice(to);

/** @type {(value: unknown) => string} */
function spelled(value) {
  if (Array.isArray(value)) return `[${value.map(spelled).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, each]) => `${spelled(key)}: ${spelled(each)}`);
  return `{${members.join(", ")}}`;
}

/**
 * A list is replaced item by item, so that its line breaks stay.
 * @type {(text: string, old: Member, value: unknown) => string}
 */
function replace(text, old, value) {
  const items = text[old.from] === "[" ? membersAt(text, old.from) : [];
  if (Array.isArray(value) && items.length > 0 && value.length === items.length) {
    return items.reduceRight((rest, item, i) => replace(rest, item, value[i]), text);
  }
  const isSame = JSON.parse(text.slice(old.from, old.to)) === value;
  return isSame ? text : splice(text, old.from, old.to, spelled(value));
}

/**
 * Copies the spacing of a neighbour. In a scene, the new key goes above the long `objects`.
 * @type {(text: string, object: Member, key: string, value: unknown) => string}
 */
function insert(text, object, key, value) {
  const entry = `${spelled(key)}: ${spelled(value)}`;
  const members = membersAt(text, object.from);
  const neighbour = members.find((member) => member.key === "objects") ?? members.at(-1);
  if (!neighbour) return splice(text, object.from + 1, object.from + 1, entry);

  const gap = text.slice(text.slice(0, neighbour.start).trimEnd().length, neighbour.start) || " ";
  return neighbour.key === "objects"
    ? splice(text, neighbour.start, neighbour.start, `${entry},${gap}`)
    : splice(text, neighbour.to, neighbour.to, `,${gap}${entry}`);
}

/**
 * Objects that are missing on the way are made.
 * @param {string} text
 * @param {Path} path
 * @param {unknown} value
 * @returns {string}
 */
export function withValue(text, path, value) {
  const places = new Places(text);
  const old = places.find(path);
  if (old.exact) return replace(text, old, value);

  const [parentPath, key] = [path.slice(0, -1), String(path.at(-1))];
  const parent = places.find(parentPath);
  if (parent.exact && text[parent.from] === "{") return insert(text, parent, key, value);
  return withValue(text, parentPath, { [key]: value });
}

/**
 * @param {string} text
 * @param {Path} path
 */
export function without(text, path) {
  const places = new Places(text);
  const old = places.find(path);
  if (!old.exact) return text;
  const members = membersAt(text, places.find(path.slice(0, -1)).from);
  const index = members.findIndex((member) => member.start === old.start);
  if (index + 1 < members.length) return splice(text, old.start, members[index + 1].start, "");
  return splice(text, members[index - 1]?.to ?? old.start, old.to, "");
}
