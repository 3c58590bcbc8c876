// The menu of examples and the user's own scenes. Each keeps its edits while another is open, and
// the open one outlasts a reload.

import { byId, el, fill, iconButton, part } from "../base/dom.js";
import { Latest } from "../base/signal.js";
import { fileSize } from "../base/wording.js";
import { examples, loadExample, titleOf } from "../scene/examples.js";
import { formatOf, Scene } from "../scene/scene.js";
import { toast, toastFailure } from "./toast.js";

/** @import { Workspace } from "../workspace.js" */

const storageKey = "lambert.scene";
const menu = byId("scene-menu", HTMLSelectElement);
/** @type {Map<string, Scene>} By the value of its option. */
const scenes = new Map();

/** @param {string} id */
async function sceneFor(id) {
  const scene = scenes.get(id) ?? (await loadExample(id));
  scenes.set(id, scene);
  return scene;
}

/**
 * Puts one of the user's own in the menu, and chooses it there.
 * @param {Scene} scene
 */
export function listScene(scene) {
  const id = `own:${scenes.size}`;
  const namesakes = [...scenes].filter(
    ([key, { name }]) => key.startsWith("own:") && name === scene.name,
  );
  scenes.set(id, scene);
  const label = namesakes.length > 0 ? `${scene.name} (${namesakes.length + 1})` : scene.name;
  part("own-scenes").append(new Option(label, id));
  part("own-scenes").hidden = false;
  menu.value = id;
  return scene;
}

/** Fills the menu, and gives the scene to begin with. */
export async function firstScene() {
  for (const path of examples) {
    const scenesGroup = formatOf(path) === "json" ? "example-scenes" : "course-scenes";
    part(formatOf(path) ? scenesGroup : "example-models").append(new Option(titleOf(path), path));
  }
  const kept = JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
  if (kept && !examples.includes(kept.id)) return listScene(new Scene(kept.name, kept.text));
  menu.value = kept?.id ?? "hello.json";
  const scene = await sceneFor(menu.value);
  if (kept) scene.rewrite(kept.text, "reload");
  return scene;
}

/** @param {Workspace} workspace */
function showAttachments(workspace) {
  const { attachments } = workspace.scene;
  const chips = attachments.files.map((file) => {
    const remove = () => {
      attachments.remove(file);
      workspace.changed.send("switch");
      menu.focus();
    };
    const name = el("span", { className: "name", title: file.name }, file.name);
    const size = el("span", { className: "muted" }, fileSize(file.size));
    return el("li", {}, name, size, iconButton("close", `Remove ${file.name}`, remove));
  });
  fill(part("attachments"), ...chips);
}

/** @param {Workspace} workspace */
export function setUpSceneMenu(workspace) {
  const reset = byId("reset", HTMLButtonElement);
  const loading = new Latest();

  menu.onchange = toastFailure(async () => {
    const signal = loading.begin();
    const scene = await sceneFor(menu.value);
    if (!signal.aborted) workspace.open(scene);
  });
  reset.onclick = () => {
    const { scene } = workspace;
    scene.overrides = {};
    scene.rewrite(scene.original, "switch");
    workspace.changed.send("switch");
    toast("The scene is as it was opened. Undo brings your edits back.");
  };
  workspace.changed.listen((cause) => {
    const { text, original, overrides } = workspace.scene;
    reset.disabled = text === original && Object.keys(overrides).length === 0;
    if (cause === "open" || cause === "switch") showAttachments(workspace);
  });
  addEventListener("pagehide", () => {
    const { name, text } = workspace.scene;
    // A text past the browser's quota is refused, and an older one must not come back instead.
    sessionStorage.removeItem(storageKey);
    sessionStorage.setItem(storageKey, JSON.stringify({ id: menu.value, name, text }));
  });
}
