// The working for one sample of a pixel, as tables and a tree of rays.

import { badge, el, facts, table } from "../base/dom.js";

/** @import { Face, Hit, Ray, Sample, Shading } from "../api/answers.js" */
/** @import { Child } from "../base/dom.js" */

/** @param {number | null} x Null stands for infinity. */
function figure(x) {
  if (x === null) return "∞";
  return String(Math.abs(x) < 1e-5 ? 0 : Number(x.toPrecision(4))).replace("-", "−");
}

/** @param {number | number[]} value */
const numbers = (value) =>
  el("span", { className: "numbers" }, [value].flat().map(figure).join(", "));

/** @param {number[]} bytes */
export function swatch([red, green, blue]) {
  const chip = el("span", { className: "swatch" });
  chip.style.backgroundColor = `rgb(${red} ${green} ${blue})`;
  return chip;
}

/** @param {number[]} color */
const tinted = (color) =>
  el("span", { className: "tinted" }, swatch(color.map((x) => 255 * x)), numbers(color));

/** @param {Face} face */
export const nameOf = (face) => `object ${face.object_id}, face ${face.face_id}`;

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
const section = (title, ...content) => el("section", {}, el("h3", {}, title), ...content);

/** @param {Shading} shading */
function termsOf(shading) {
  /** @type {Child[][]} */
  const rows = [];
  /** @type {(name: string, color?: number[], ...how: Child[]) => void} */
  const term = (name, color, ...how) => {
    if (color) rows.push([name, tinted(color), el("span", { className: "how" }, ...how)]);
  };
  /** @type {(name: string, value: number | number[]) => Child} */
  const equals = (name, value) => el("span", {}, `${name} = `, numbers(value));

  if (shading.emission.some(Boolean)) term("Emission", shading.emission);
  term("Ambient", shading.ambient);
  shading.lights.forEach((light, i) => {
    const geometry = [equals("N·L", light.n_dot_l), equals("L", light.L)];
    if (light.blocked_by) {
      term(`Light ${i}`, light.diffuse, `in the shadow of ${nameOf(light.blocked_by)}`);
    } else if (light.n_dot_l <= 0) {
      term(`Light ${i}`, light.diffuse, "behind the surface", ...geometry);
    } else {
      term(`Light ${i}, diffuse`, light.diffuse, ...geometry);
      const angles = [equals("R·V", light.r_dot_v), equals("N·H", light.n_dot_h)];
      term(`Light ${i}, specular`, light.specular, ...angles, equals("R", light.R));
    }
  });
  term("Clamped", shading.clamped);
  term("From emitters", shading.from_emitters);
  term("From other patches", shading.from_patches);
  term("Local colour", shading.local);
  const terms = table(["Term", "Red, green, blue", "Why"], rows);
  terms.classList.add("sum");
  return terms;
}

/** @param {Hit} hit */
const geometryOf = (hit) =>
  facts([
    ["Hit at", numbers(hit.position)],
    ["Distance", numbers(hit.distance)],
    ["N", numbers(hit.shading.N)],
    ["V", numbers(hit.shading.V)],
    [
      "From the centre",
      hit.distance_from_center !== undefined && numbers(hit.distance_from_center),
    ],
  ]);

/** @type {(ray: Ray) => HTMLElement} */
function treeOf(ray) {
  const { hit, kind } = ray;
  const miss = ray.abridged ? "is not followed here" : "hits nothing";
  const story = hit ? `hits the ${hit.side} of ${nameOf(hit)}` : miss;
  const summary = el(
    "summary",
    {},
    el("span", {}, el("b", {}, kind, " ray"), " ", story),
    tinted(ray.color),
  );
  const path = facts([
    ["From", numbers(ray.origin)],
    ["Along", numbers(ray.direction)],
    ["Weight", kind !== "camera" && numbers(ray.share)],
  ]);
  if (hit) path.append(...geometryOf(hit).children);
  const body = [path, hit && termsOf(hit.shading), ...(ray.bounces ?? []).map(treeOf)];
  return el("details", { className: "ray", open: kind === "camera" }, summary, ...body);
}

/** @param {Sample} sample */
function facesOf({ faces = [], faces_left_out }) {
  const rows = faces.map((face) => [
    nameOf(face),
    badge(face.status, face.status === "kept" ? "good" : "plain"),
    numbers(face.depth),
    numbers(face.depth_step),
    numbers(face.plane),
  ]);
  const headings = ["Face", "Fate", "Depth", "Step along the row", "Plane A, B, C, D"];
  const more = faces_left_out
    ? el("p", { className: "muted" }, `and ${faces_left_out} more`)
    : null;
  return rows.length > 0 && section("Faces that cover it, in order", table(headings, rows), more);
}

/** @param {Sample} sample */
function verticesOf({ vertices = [] }) {
  const rows = vertices.map(({ position, normal, weight, shading }) => [
    numbers(position),
    numbers(normal),
    numbers(weight),
    ...(shading ? [tinted(shading.local)] : []),
  ]);
  const headings = ["Position", "Normal", "Weight", "Colour"].slice(0, rows[0]?.length);
  return rows.length > 0 && section("Vertices of the kept triangle", table(headings, rows));
}

/** @param {Sample} sample */
function patchesOf({ patch, sources = [] }) {
  if (!patch) return null;
  const received = facts([
    ["Area", numbers(patch.area)],
    ["Direct light", tinted(patch.direct)],
    ["From other patches", tinted(patch.indirect)],
  ]);
  const rows = sources.map((source) => [
    `patch ${source.patch} of object ${source.object_id}`,
    numbers(source.form_factor),
    tinted(source.light),
  ]);
  const lighters = rows.length > 0 && table(["Lit most by", "Form factor", "Light"], rows);
  return section(`In patch ${patch.patch}`, received, lighters);
}

/** @param {Sample} sample */
export const workingOf = (sample) => [
  facesOf(sample),
  verticesOf(sample),
  patchesOf(sample),
  treeOf(sample.ray),
];
