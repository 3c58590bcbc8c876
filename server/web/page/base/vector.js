/** @typedef {number[]} Vector Three numbers. */

export const radians = Math.PI / 180;

/** @type {(a: Vector, b: Vector) => Vector} */
export const add = (a, b) => a.map((x, i) => x + b[i]);

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => a.map((x, i) => x - b[i]);

/** @type {(a: Vector, factor: number) => Vector} */
export const scale = (a, factor) => a.map((x) => x * factor);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = ([x, y, z], [u, v, w]) => [y * w - z * v, z * u - x * w, x * v - y * u];

/** @type {(a: Vector) => number} */
export const length = (a) => Math.hypot(...a);

/** @type {(a: Vector) => Vector} */
export const unit = (a) => scale(a, 1 / length(a));

/** @type {(rows: Vector[]) => Vector[]} */
export const transpose = (rows) => [0, 1, 2].map((i) => rows.map((row) => row[i]));

/**
 * Rodrigues's formula.
 * @param {Vector} a
 * @param {Vector} axis A unit vector.
 * @param {number} degrees
 */
export function rotate(a, axis, degrees) {
  const [cos, sin] = [Math.cos(degrees * radians), Math.sin(degrees * radians)];
  const along = scale(axis, dot(axis, a) * (1 - cos));
  return add(add(scale(a, cos), scale(cross(axis, a), sin)), along);
}
