// Writes a motion into the camera of an NFF file or a course's `.test` file.

import { radians } from "../base/vector.js";
import { splice } from "../scene/json-edits.js";
import { distanceOf, lookingAt, moved, rounded } from "./rig.js";

/** @import { Scene } from "../scene/scene.js" */
/** @import { Motion } from "./rig.js" */

const number = String.raw`\s+([-+.\d][-+.\deE]*)`;
const point = number.repeat(3);

/** @type {Record<string, RegExp>} Each finds the eye, the target, the up and the angle. */
const cameras = {
  test: new RegExp(String.raw`^[ \t]*camera${point}${point}${point}${number}`, "dgim"),
  nff: new RegExp(String.raw`\bfrom${point}\s+at${point}\s+up${point}\s+angle${number}`, "dgi"),
};

/**
 * Takes hold of the camera as it is now, if the scene has one.
 * @param {Scene} scene
 * @returns {((motion: Motion) => string) | undefined} The scene's text after a motion from here.
 */
export function holdCourseCamera({ text, format }) {
  const camera = [...text.matchAll(cameras[format])].at(-1);
  if (!camera?.indices) return undefined;
  const spans = /** @type {[number, number][]} */ (camera.indices.slice(1, 7));
  const numbers = camera.slice(1).map(Number);
  const rig = lookingAt(numbers.slice(0, 3), numbers.slice(3, 6), numbers.slice(6, 9));
  const height = 2 * distanceOf(rig) * Math.tan((numbers[9] * radians) / 2);

  return (motion) => {
    const next = moved(rig, motion, height);
    const size = Math.min(height, distanceOf(next));
    const written = rounded([...next.eye, ...(motion.slide ? next.target : [])], size);
    return written.reduceRight((rest, x, i) => splice(rest, ...spans[i], String(x)), text);
  };
}
