// Cameras that are given as matrices.

import { add, dot, length, scale, subtract, transpose, unit } from "../base/vector.js";
import { distanceOf, rounded } from "./rig.js";

/** @import { Pose } from "../api/answers.js" */
/** @import { Vector } from "../base/vector.js" */
/** @import { Rig } from "./rig.js" */

/** @param {Pose} pose */
const mapsToCamera = (pose) => pose.maps.toLowerCase() === "world_to_camera";

/**
 * Between the pose's axes and OpenCV's, either way.
 * @type {(axes: Vector[], pose: Pose) => Vector[]}
 */
const flipped = (axes, pose) =>
  axes.map((axis, i) => scale(axis, i > 0 && pose.axes.toLowerCase() === "opengl" ? -1 : 1));

/**
 * A pose has neither a target nor an up. It circles the point of its view that is nearest to the
 * scene's centre, about the world's axis that is most nearly upright in the picture.
 * @param {Pose} pose
 * @param {Vector} centre
 * @returns {Rig}
 */
export function rigOfPose(pose, centre) {
  const rows = pose.matrix.slice(0, 3).map((row) => row.slice(0, 3));
  const shift = pose.matrix.slice(0, 3).map((row) => row[3]);
  const eye = mapsToCamera(pose) ? transpose(rows).map((column) => -dot(column, shift)) : shift;
  const axes = flipped(mapsToCamera(pose) ? rows : transpose(rows), pose).map(unit);
  const [right, down, forward] = axes;

  const ahead = dot(subtract(centre, eye), forward);
  const distance = ahead > 0 ? ahead : length(subtract(centre, eye)) || 1;
  // A level camera's right has no part along the up, however steeply it looks down.
  const fit = down.map((x, i) => Math.abs(x) - 100 * Math.abs(right[i]));
  const upright = fit.indexOf(Math.max(...fit));
  const up = down.map((x, i) => (i === upright ? -Math.sign(x) || 1 : 0));
  return { eye, target: add(eye, scale(forward, distance)), up, axes };
}

/**
 * The rig's matrix, in the conventions and the shape of `pose`.
 * @param {Rig} rig
 * @param {Pose} pose
 */
export function matrixOf(rig, pose) {
  // Far from the origin, a rotation's last figures move the eye.
  const precision = (0.01 * distanceOf(rig)) / (distanceOf(rig) + length(rig.eye));
  const axes = flipped(rig.axes, pose).map((axis) => rounded(axis, precision));
  const shift = mapsToCamera(pose) ? axes.map((axis) => -dot(axis, rig.eye)) : rig.eye;
  const lastColumn = rounded(shift, distanceOf(rig) / 10);
  const rows = mapsToCamera(pose) ? axes : transpose(axes);
  return [...rows.map((row, i) => [...row, lastColumn[i]]), ...pose.matrix.slice(3)];
}
