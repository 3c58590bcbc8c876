// Cheaper pictures for while the camera moves, as rough as this scene and this server need.

import { cameraOf } from "../camera/json-camera.js";
import { withValue } from "../scene/json-edits.js";

/** @import { Scene, SceneRequest } from "../scene/scene.js" */

/** Milliseconds. A picture that comes sooner needs no draft. */
const quick = 35;
const slow = 110;
const roughest = 3;
const draftPatches = 300;

export class Drafts {
  #finishedMs = 0;
  /** @type {number | undefined} When the finished picture that is on its way was asked for. */
  awaitedSince;
  /** 0 drops anti-aliasing, 1 and 2 halve the size, and 3 falls back on the Z-buffer. */
  #roughness = 0;

  /** @param {Scene} scene */
  areNeededToMove(scene) {
    return this.#finishedMs > quick || this.areNeededToWait(scene);
  }

  /** @param {Scene} scene */
  areNeededToWait(scene) {
    return this.#finishedMs > 4 * slow || scene.setting("renderer") === "radiosity";
  }

  /** A picture that is given up would have taken at least as long as it has. */
  giveUp() {
    const now = performance.now();
    this.#finishedMs = Math.max(this.#finishedMs, now - (this.awaitedSince ?? now));
    this.awaitedSince = undefined;
  }

  /**
   * @param {boolean} wasDraft
   * @param {number} milliseconds
   */
  learn(wasDraft, milliseconds) {
    this.awaitedSince = undefined;
    if (!wasDraft) this.#finishedMs = milliseconds;
    else if (milliseconds > slow) this.#roughness = Math.min(roughest, this.#roughness + 1);
    else if (milliseconds < quick) this.#roughness = Math.max(0, this.#roughness - 1);
  }

  /**
   * @param {Scene} scene
   * @param {SceneRequest} request
   * @returns {SceneRequest & {size?: number[]}} With the finished size, if the draft's differs.
   */
  of(scene, request) {
    let { body } = request;
    /** @type {Record<string, string>} */
    const query = { ...request.query, antialias: "1" };
    if (this.#roughness === roughest) query.renderer = "zbuffer";
    const { json } = scene;
    if (json && scene.setting("renderer") === "radiosity") {
      const patches = Math.min(json.radiosity?.patches ?? Infinity, draftPatches);
      body = withValue(body, ["radiosity", "patches"], patches);
    }
    // Intrinsics are in pixels, so they hold only at the scene's own size.
    if (!json || cameraOf(scene).intrinsics) return { body, query };
    const size = [json.width ?? 640, json.height ?? 480];
    const shrink = 2 ** Math.min(this.#roughness, 2);
    [query.width, query.height] = size.map((side) => String(Math.ceil(side / shrink)));
    return { body, query, size };
  }
}
