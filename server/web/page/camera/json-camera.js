// Writes a motion into a JSON scene's camera, in the form that its author chose.

import { add, radians, scale } from "../base/vector.js";
import { without, withValue } from "../scene/json-edits.js";
import { matrixOf, rigOfPose } from "./pose.js";
import { circled, distanceOf, lookingAt, moved, rounded, shortOfThePoles } from "./rig.js";

/** @import { Frame } from "../workspace.js" */
/** @import { Scene } from "../scene/scene.js" */
/** @import { Motion, Rig } from "./rig.js" */

/** @typedef {Record<string, any>} Camera As the scene has it. */

/** @param {Scene} scene @returns {Camera} */
export const cameraOf = (scene) => scene.cameras[scene.view] ?? scene.json?.camera ?? {};

/** @param {Camera} camera */
const anglesOf = (camera) => [camera.azimuth ?? 30, camera.elevation ?? 20];

/** @param {Camera} camera */
const isParallel = (camera) => camera.projection?.toLowerCase() === "orthographic";

/** @param {Camera} camera */
const halfSlopeOf = (camera) => Math.tan(((camera.fov ?? 45) * radians) / 2);

/** @param {number} number */
const shortened = (number) => Number(number.toPrecision(4));

/** @type {(camera: Camera, frame: Frame, leftHanded: boolean) => Rig} */
function rigOf(camera, { report, camera: drawn }, leftHanded) {
  const centre = report.bounds ? scale(add(report.bounds.min, report.bounds.max), 0.5) : [0, 0, 0];
  if (camera.pose) return rigOfPose(camera.pose, centre);
  const up = camera.up ?? [0, 1, 0];
  if (camera.position)
    return lookingAt(camera.position, camera.look_at ?? [0, 0, 0], up, leftHanded);

  // The server placed this one, and the picture may be a step behind the text.
  const { eye } = rigOfPose(report.views[0].camera.pose, centre);
  const [now, then] = [anglesOf(camera), anglesOf(drawn)];
  const rig = lookingAt(eye, camera.look_at ?? centre, up, leftHanded);
  return circled(rig, now[0] - then[0], now[1] - then[1]);
}

/**
 * How much of the scene the picture's height spans at the target.
 * @type {(camera: Camera, rig: Rig, frame: Frame) => number}
 */
function windowHeight(camera, rig, { width, height }) {
  // The server sizes a pose's window at a distance of 1.
  const sizedAt = camera.pose ? 1 : distanceOf(rig);
  const reach = isParallel(camera) ? sizedAt : distanceOf(rig);
  if (camera.intrinsics) return (height / camera.intrinsics.fy) * (isParallel(camera) ? 1 : reach);
  if (camera.view_height) return (camera.view_height * reach) / sizedAt;
  const aspect = camera.fov_axis?.toLowerCase() === "x" ? height / width : 1;
  return 2 * reach * halfSlopeOf(camera) * aspect;
}

/**
 * A parallel view does not grow as the eye comes closer, so it zooms by its lens.
 * @type {(camera: Camera, zoom: number) => [string, number][]}
 */
function lensChanges(camera, zoom) {
  if (zoom === 1) return [];
  if (camera.view_height && (isParallel(camera) || !camera.pose)) {
    return [["view_height", shortened(camera.view_height / zoom)]];
  }
  if (!isParallel(camera)) return [];
  if (camera.intrinsics) {
    return ["fx", "fy"].map((f) => [`intrinsics.${f}`, shortened(camera.intrinsics[f] * zoom)]);
  }
  return [["fov", Math.min(179, shortened((2 * Math.atan(halfSlopeOf(camera) / zoom)) / radians))]];
}

/**
 * A framed camera stays framed while it only turns.
 * @type {(camera: Camera, turn: number[], leftHanded: boolean) => [string, number][]}
 */
function angleChanges(camera, [right, down], leftHanded) {
  const [azimuth, elevation] = anglesOf(camera);
  const around = (azimuth + (leftHanded ? right : -right)) % 360;
  const angles = rounded([around, shortOfThePoles(elevation + down)], 100);
  return [
    ["azimuth", angles[0]],
    ["elevation", angles[1]],
  ];
}

/**
 * The keys to write; those without a value are to go.
 * @type {(camera: Camera, rig: Rig, size: number, slid: boolean) => [string, unknown][]}
 */
function placeChanges(camera, rig, size, slid) {
  if (camera.pose) return [["pose.matrix", matrixOf(rig, camera.pose)]];
  const keepsTarget = !slid && (camera.position || camera.look_at);
  return Object.entries({
    position: rounded(rig.eye, size),
    ...(keepsTarget ? {} : { look_at: rounded(rig.target, size) }),
    azimuth: undefined,
    elevation: undefined,
  });
}

/**
 * Takes hold of the camera as it is now.
 * @param {Scene} scene One that the server has drawn as `frame`.
 * @param {Frame} frame
 * @returns {(motion: Motion) => string} The scene's text after a motion from here.
 */
export function holdJsonCamera(scene, frame) {
  const { text, cameraPath } = scene;
  const camera = cameraOf(scene);
  const leftHanded = scene.json?.conventions?.handedness?.toLowerCase() === "left";
  const rig = rigOf(camera, frame, leftHanded);
  const height = windowHeight(camera, rig, frame);

  /** @type {(motion: Motion) => [string, unknown][]} */
  function changesFor({ turn, slide, zoom = 1 }) {
    const lens = lensChanges(camera, zoom);
    if (isParallel(camera) && !turn && !slide) return lens;
    if (turn && !camera.position && !camera.pose) return angleChanges(camera, turn, leftHanded);
    const next = moved(rig, { turn, slide, zoom: isParallel(camera) ? 1 : zoom }, height);
    const size = Math.min(distanceOf(next), height / zoom);
    return [...placeChanges(camera, next, size, slide !== undefined), ...lens];
  }

  return (motion) =>
    changesFor(motion).reduce((changed, [key, value]) => {
      const path = [...cameraPath, ...key.split(".")];
      return value === undefined ? without(changed, path) : withValue(changed, path, value);
    }, text);
}
