// The geometry of orbiting, whatever form a scene gives its camera.

import { add, cross, dot, length, radians } from "../base/vector.js";
import { rotate, scale, subtract, unit } from "../base/vector.js";

/** @import { Vector } from "../base/vector.js" */

/**
 * @typedef {object} Rig
 * @property {Vector} eye
 * @property {Vector} target The point that the eye circles.
 * @property {Vector} up The axis that it circles, as a unit vector.
 * @property {Vector[]} axes The picture's right, down and forward.
 */

/**
 * What the user does to the scene on the screen.
 * @typedef {object} Motion
 * @property {number[]} [turn] Degrees to the right and down.
 * @property {number[]} [slide] Picture heights to the right and down.
 * @property {number} [zoom] Above 1 it grows.
 */

/** Straight above the target, nothing would say which way the picture's top is. */
const steepest = 89;

/** @param {number} elevation */
export const shortOfThePoles = (elevation) => Math.max(-steepest, Math.min(steepest, elevation));

/**
 * @param {Vector} eye
 * @param {Vector} target
 * @param {Vector} up
 * @param {boolean} [leftHanded]
 * @returns {Rig}
 */
export function lookingAt(eye, target, up, leftHanded = false) {
  const forward = unit(subtract(target, eye));
  const level = cross(forward, unit(up));
  const side = unit(length(level) > 1e-9 ? level : cross(forward, [0, 0, -1]));
  const axes = [scale(side, leftHanded ? -1 : 1), cross(forward, side), forward];
  return { eye, target, up: unit(up), axes };
}

/** @param {Rig} rig */
export const distanceOf = (rig) => length(subtract(rig.eye, rig.target));

/**
 * 1, or −1 for a left-handed camera.
 * @param {Rig} rig
 */
const handednessOf = ({ axes }) => Math.sign(dot(cross(axes[0], axes[1]), axes[2]));

/**
 * @param {Rig} rig
 * @param {number} azimuth Degrees to add, about `up`.
 * @param {number} elevation Degrees to add.
 * @returns {Rig}
 */
export function circled(rig, azimuth, elevation) {
  const [right, , forward] = rig.axes;
  const before = Math.asin(Math.max(-1, Math.min(1, -dot(forward, rig.up)))) / radians;
  const rise = azimuth || elevation ? shortOfThePoles(before + elevation) - before : 0;
  const level = cross(forward, rig.up);
  const hinge = length(level) > 1e-6 ? unit(level) : scale(right, handednessOf(rig));
  /** @param {Vector} vector */
  const turn = (vector) => rotate(rotate(vector, hinge, -rise), rig.up, azimuth);
  const eye = add(rig.target, turn(subtract(rig.eye, rig.target)));
  return { ...rig, eye, axes: rig.axes.map(turn) };
}

/**
 * @param {Rig} rig
 * @param {Motion} motion
 * @param {number} height Of the window through the target, in scene units.
 * @returns {Rig}
 */
export function moved(rig, { turn = [0, 0], slide = [0, 0], zoom = 1 }, height) {
  const turned = circled(rig, -turn[0] * handednessOf(rig), turn[1]);
  const [right, down] = turned.axes;
  const shift = scale(add(scale(right, slide[0]), scale(down, slide[1])), -height);
  const target = add(rig.target, shift);
  const eye = add(target, scale(subtract(turned.eye, rig.target), 1 / zoom));
  return { ...turned, eye, target };
}

/**
 * Keeps four figures of `size`: finer than a pixel, and short enough to read.
 * @param {Vector} point
 * @param {number} size
 */
export function rounded(point, size) {
  const decimals = Math.max(0, Math.min(20, 3 - Math.floor(Math.log10(size))));
  return point.map((x) => Number(x.toFixed(decimals)) + 0);
}
