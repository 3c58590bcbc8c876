// What the parts of the page share: the open scene, its picture, and news of both.

import { Signal } from "./base/signal.js";

/** @import { Report } from "./api/answers.js" */
/** @import { Finding } from "./scene/findings.js" */
/** @import { Scene, SceneRequest } from "./scene/scene.js" */

/**
 * @typedef {object} Frame
 * @property {ImageBitmap} bitmap A draft's may be smaller than the picture.
 * @property {number} width
 * @property {number} height
 * @property {string} output Such as `color.png`.
 * @property {boolean} isFinished Neither a draft nor a job's light so far.
 * @property {string} note A few words to show on it.
 * @property {SceneRequest} request What gives the finished picture.
 * @property {Report} report
 * @property {Record<string, any>} camera As the scene had it.
 */

/** @typedef {"open" | "typing" | "camera" | "switch"} Cause */

export class Workspace {
  /** @type {Frame | undefined} The last that could be drawn of this scene. */
  frame;
  /** @type {Finding[]} */
  findings = [];
  output = "color.png";

  /** @type {Signal<Cause>} The picture is out of date. */
  changed = new Signal();
  /** There is another `frame`. */
  drawn = new Signal();
  /** There are other `findings`. */
  checked = new Signal();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  get hasErrors() {
    return this.findings.some(({ severity }) => severity === "error");
  }

  /** @param {Scene} scene */
  open(scene) {
    this.scene = scene;
    this.changed.send("open");
    this.show(undefined);
    this.report([]);
  }

  /** @param {Frame | undefined} frame */
  show(frame) {
    this.frame?.bitmap.close();
    this.frame = frame;
    this.drawn.send();
  }

  /** @param {Finding[]} findings */
  report(findings) {
    this.findings = findings.toSorted((a, b) => (a.span?.from ?? 0) - (b.span?.from ?? 0));
    this.checked.send();
  }
}
