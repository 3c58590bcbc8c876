// The picture, and what is said around it.

import { byId, paint, part } from "../base/dom.js";
import { duration } from "../base/wording.js";

/** @import { Workspace } from "../workspace.js" */
/** @import { Preview } from "./preview.js" */

/** @type {Record<string, string>} */
const descriptions = {
  "color.png": "The scene in colour",
  "depth_preview.png": "The scene's depth: the nearer, the whiter",
  "normal.png": "The scene's normals: x is red, y green and z blue",
};

/**
 * @param {Workspace} workspace
 * @param {Preview} preview
 */
export function setUpStage(workspace, preview) {
  const stage = part("stage");
  const picture = part("picture");
  const canvas = byId("canvas", HTMLCanvasElement);

  workspace.drawn.listen(() => {
    const { frame } = workspace;
    picture.hidden = !frame;
    part("frame-note").hidden = !frame?.note;
    part("frame-note").textContent = frame?.note ?? "";
    part("frame-facts").textContent = frame ? `${frame.width} × ${frame.height}` : "";
    if (!frame) return;
    if (!frame.note) part("frame-facts").append(` · ${duration(frame.report.timings_ms.total)}`);
    picture.style.setProperty("--aspect", String(frame.width / frame.height));
    // A picture of few pixels shows them as squares, for they are what its author came to see.
    picture.classList.toggle("coarse", Math.max(frame.width, frame.height) <= 200);
    canvas.ariaLabel = descriptions[frame.output];
    paint(canvas, frame.bitmap);
  });

  workspace.checked.listen(() => {
    const error = workspace.findings.find(({ severity }) => severity === "error");
    stage.classList.toggle("failed", error !== undefined);
    part("stage-alert").hidden = !error;
    // An error that has no place in the scene is the server's, and may pass.
    part("enter-key").hidden = error?.status !== 401;
    part("retry").hidden = Boolean(error?.span) || error?.status === 401;
    part("stage-alert-text").textContent = !error?.span
      ? (error?.message ?? "")
      : `The scene has an error${workspace.frame ? ", so this is its last good picture" : ""}.`;
  });

  preview.busy.listen((busy) => (stage.ariaBusy = String(busy)));
  part("retry").onclick = () => workspace.changed.send("switch");
}
