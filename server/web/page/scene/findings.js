// The server's errors and warnings, placed in the scene's text.

import { Refusal } from "../api/client.js";
import { messageOf } from "../base/wording.js";
import { assetMembers, baseName } from "./attachments.js";
import { pathOf, Places } from "./json-places.js";

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {{from: number, to: number}} Span Offsets into the text.
 * @typedef {{severity: "error" | "warning", message: string, span?: Span, key?: string, status?: number}} Finding
 */

/** The keys to blame for warnings that name no place. */
const likelyKeys = Object.entries({
  "every object in view is black": "lights",
  '"gouraud" shading': "shading",
  "light would never settle": "materials",
});

/**
 * Of a long value, only the first line.
 * @type {(text: string, from: number, to?: number) => Span}
 */
function onOneLine(text, from, to = text.length) {
  const end = text.indexOf("\n", from);
  return { from, to: end < 0 ? to : Math.min(to, end) };
}

/** @type {(places: Places, path: import("./json-places.js").Path) => Span} */
function spanAt(places, path) {
  const { start, to } = places.find(path);
  return onOneLine(places.text, start, to);
}

/**
 * Most messages go on from the name of their key: "radius must be above 0".
 * @type {(places: Places, pointer: string, message: string) => Omit<Finding, "severity">}
 */
function pointedAt(places, pointer, message) {
  const path = pathOf(pointer);
  const named = path.findLastIndex((step) => !/^\d+$/.test(step));
  const key = path
    .slice(named)
    .map((step, i) => (i > 0 ? `[${step}]` : step))
    .join("");
  return { message, span: spanAt(places, path), key: message.includes(`"${key}"`) ? "" : key };
}

/** @type {(scene: Scene, message: string) => Span | undefined} */
function spanOfLineIn(scene, message) {
  const place = /\bline (\d+)(?:, column (\d+))?/.exec(message);
  const line = place && Math.min(Number(place[1]), scene.doc.lineCount()) - 1;
  if (!place || line === null) return undefined;
  const text = scene.text;
  if (!place[2]) return onOneLine(text, scene.doc.indexFromPos({ line, ch: 0 }));

  // The server counts characters, and JavaScript halves of some.
  const before = [...scene.doc.getLine(line)].slice(0, Number(place[2]) - 1).join("");
  const at = scene.doc.indexFromPos({ line, ch: before.length });
  // A line break or the end cannot be marked, so the last thing that shows is.
  const from = /\S/.test(text.charAt(at)) ? at : text.slice(0, at).trimEnd().length - 1;
  return { from: Math.max(from, 0), to: from + ((text.codePointAt(from) ?? 0) > 0xffff ? 2 : 1) };
}

/** @type {(scene: Scene, places: Places, warning: string) => Span | undefined} */
function likelySpan(scene, places, warning) {
  for (const match of places.text.matchAll(assetMembers)) {
    const name = baseName(JSON.parse(match[2]));
    if (name && warning.includes(name))
      return { from: match.index, to: match.index + match[0].length };
  }
  if (warning.startsWith("the picture is empty")) return spanAt(places, scene.cameraPath);
  const key = likelyKeys.find(([words]) => warning.includes(words))?.[1];
  return key && places.find([key]).exact ? spanAt(places, [key]) : undefined;
}

/**
 * @param {Scene} scene
 * @param {string[]} warnings
 * @returns {Finding[]}
 */
export function placeWarnings(scene, warnings) {
  const places = scene.json && new Places(scene.text);
  return warnings.map((message) => {
    const severity = "warning";
    if (!places) return { severity, message, span: spanOfLineIn(scene, message) };
    const [, pointer, detail] = /^(\/.*?): (.*)/s.exec(message) ?? [];
    if (pointer) return { severity, ...pointedAt(places, pointer, detail) };
    return { severity, message, span: likelySpan(scene, places, message) };
  });
}

/**
 * @param {Scene} scene
 * @param {unknown} error
 * @returns {Finding[]}
 */
export function placeErrors(scene, error) {
  const severity = "error";
  if (!(error instanceof Refusal)) return [{ severity, message: messageOf(error) }];
  const { status, detail, errors = [{ pointer: "", detail }] } = error.problem;
  const places = scene.json && error.problem.errors && new Places(scene.text);
  return errors.map(({ pointer, detail: message }) =>
    places
      ? { severity, ...pointedAt(places, pointer, message) }
      : { severity, status, message, span: spanOfLineIn(scene, message) },
  );
}
