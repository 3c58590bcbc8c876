// The switches above the picture. Those that are settings of the scene are written into its text.

import { byId, fill, part } from "../base/dom.js";

/** @import { Scene } from "../scene/scene.js" */
/** @import { Workspace } from "../workspace.js" */

/** @param {string} name */
const radiosNamed = (name) => [...part(name).querySelectorAll("input")];

/** @type {(menu: HTMLSelectElement, scene: Scene) => void} */
function listCameras(menu, scene) {
  const labels = scene.cameras.map((camera, i) =>
    typeof camera?.name === "string" ? camera.name : `${i + 1} of ${scene.cameras.length}`,
  );
  if (labels.join("\n") !== [...menu.options].map((option) => option.text).join("\n")) {
    fill(menu, ...labels.map((label) => new Option(label)));
  }
  menu.selectedIndex = scene.view;
  part("camera-field").hidden = labels.length < 2;
}

/** @param {Workspace} workspace */
export function setUpSwitches(workspace) {
  const renderer = byId("renderer", HTMLFieldSetElement);
  const shading = byId("shading", HTMLSelectElement);
  const antialias = byId("antialias", HTMLSelectElement);
  const camera = byId("camera", HTMLSelectElement);

  /** @type {(control: HTMLElement, apply: () => void) => void} */
  const whenUsed = (control, apply) => {
    control.onchange = () => {
      apply();
      workspace.changed.send("switch");
    };
  };
  for (const radio of radiosNamed("renderer")) {
    whenUsed(radio, () => workspace.scene.set("renderer", radio.value));
  }
  for (const radio of radiosNamed("output")) {
    whenUsed(radio, () => (workspace.output = radio.value));
  }
  whenUsed(shading, () => workspace.scene.set("shading", shading.value));
  whenUsed(antialias, () => workspace.scene.set("antialias", Number(antialias.value)));
  whenUsed(camera, () => (workspace.scene.chosenCamera = camera.selectedIndex));

  workspace.changed.listen((cause) => {
    const { scene } = workspace;
    if (cause === "camera") return;
    for (const control of [renderer, shading, antialias]) control.disabled = !scene.isReadable;
    if (!scene.isReadable && cause !== "open") return;
    for (const radio of radiosNamed("renderer")) {
      radio.checked = radio.value === scene.setting("renderer");
    }
    shading.value = scene.setting("shading");
    antialias.value = scene.setting("antialias");
    listCameras(camera, scene);
  });
}
