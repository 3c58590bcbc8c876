// Lets the user move the open scene's camera from its picture.

import { part } from "../base/dom.js";
import { holdCourseCamera } from "./course-camera.js";
import { watchGestures, zoomStep } from "./gestures.js";
import { holdJsonCamera } from "./json-camera.js";

/** @import { Workspace } from "../workspace.js" */
/** @import { Motion } from "./rig.js" */

/**
 * @param {Workspace} workspace
 * @param {(x: number, y: number) => void} tap
 */
export function setUpOrbit(workspace, tap) {
  // Only a camera that the server has accepted is known to make sense.
  let isChecked = false;
  workspace.changed.listen((cause) => (isChecked &&= cause === "camera"));
  workspace.checked.listen(() => (isChecked = !workspace.hasErrors));

  /** @returns {((motion: Motion) => void) | undefined} */
  function hold() {
    const { scene, frame } = workspace;
    if (!frame || !isChecked) return undefined;
    const textAfter = scene.json ? holdJsonCamera(scene, frame) : holdCourseCamera(scene);
    let written = scene.text;
    return (motion) => {
      // What was typed since the camera was taken must not be written over.
      if (!textAfter || scene.text !== written) return;
      written = textAfter(motion);
      scene.rewrite(written, "+camera");
    };
  }

  const picture = part("picture");
  watchGestures(picture, { hold, tap });
  part("zoom-in").onclick = () => hold()?.({ zoom: zoomStep });
  part("zoom-out").onclick = () => hold()?.({ zoom: 1 / zoomStep });
  picture.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (event.shiftKey) workspace.scene.doc.redo();
    else workspace.scene.doc.undo();
  });
}
