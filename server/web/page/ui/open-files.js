// Files that are dropped on the page or chosen in a dialog: what each is for.

import { byId, part } from "../base/dom.js";
import { fileSize } from "../base/wording.js";
import { isModel, namedFiles } from "../scene/attachments.js";
import { sceneShowing } from "../scene/model-scene.js";
import { formatOf, Scene } from "../scene/scene.js";
import { listScene } from "./scene-menu.js";
import { toast, toastFailure } from "./toast.js";

/** @import { Workspace } from "../workspace.js" */

/** Past this the editor would crawl. Models are not shown in it, so they have only the server's. */
const largestScene = 8e6;

/** @param {File} file */
const isPicture = ({ name }) => /\.(png|jpe?g|p[pgn]m|pfm|npy)$/i.test(name);

/** @param {File} file */
const isCompanion = ({ name }) => /\.(mtl|bin|png|jpe?g)$/i.test(name);

/**
 * Unlike `File.text`, this heeds a byte-order mark, so it reads what Windows saves as UTF-16.
 * @type {(file: File) => Promise<string>}
 */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/** @param {File} file */
async function readScene(file) {
  if (file.size <= largestScene) return new Scene(file.name, await textOf(file));
  throw new Error(
    `${file.name} has ${fileSize(file.size)}, and the editor takes ${fileSize(largestScene)}. ` +
      "Send it with curl, or put its meshes in a model file.",
  );
}

/**
 * Whether the scene names the file, or a warning says that a model misses it.
 * @type {(scene: Scene, messages: string[], file: File) => boolean}
 */
function isWanted(scene, messages, file) {
  const name = file.name.toLowerCase();
  const known = [
    ...(scene.json ? namedFiles(scene.text) : []),
    ...scene.attachments.files.map((each) => each.name),
  ];
  return (
    known.some((each) => each.toLowerCase() === name) ||
    messages.some((message) => message.toLowerCase().includes(`${name}"`))
  );
}

/** @type {(workspace: Workspace, files: File[], grade: (picture: File) => void) => Promise<void>} */
async function openFiles(workspace, files, grade) {
  const sceneFile = files.find(({ name }) => formatOf(name));
  const models = files.filter(({ name }) => isModel(name));
  if (!sceneFile && models.length === 0 && !files.some((f) => isPicture(f) || isCompanion(f))) {
    throw new Error(`${files[0].name} is not a scene, a model or a picture that Lambert reads.`);
  }

  const messages = sceneFile ? [] : workspace.findings.map(({ message }) => message);
  let scene = sceneFile ? await readScene(sceneFile) : workspace.scene;
  if (!sceneFile && models.length > 0 && !models.some((each) => isWanted(scene, [], each))) {
    scene = sceneShowing(models);
  }
  // Beside a model or its materials, a picture is a texture.
  const hasModelParts = models.length > 0 || files.some(({ name }) => /\.mtl$/i.test(name));
  const pictures = files.filter(
    (f) => !hasModelParts && isPicture(f) && !isWanted(scene, messages, f),
  );
  const attached = files.filter(
    (f) => !pictures.includes(f) && (isModel(f.name) || isCompanion(f)),
  );

  if (attached.length > 0) scene.attachments.add(attached);
  if (scene !== workspace.scene) workspace.open(listScene(scene));
  else if (attached.length > 0) workspace.changed.send("switch");
  if (pictures.length > 0) grade(pictures[0]);
  if (pictures.length > 1) toast(`Pictures are graded one at a time: this is ${pictures[0].name}.`);
}

/**
 * @param {string} button
 * @param {(files: File[]) => void} take
 */
export function chooseFilesWith(button, take) {
  const input = byId(`${button}-input`, HTMLInputElement);
  part(button).onclick = () => input.click();
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or the same file, saved again, could not be chosen again.
    if (files.length > 0) take(files);
  };
}

/**
 * @param {Workspace} workspace
 * @param {(picture: File) => void} grade
 */
export function setUpOpening(workspace, grade) {
  /** @param {File[]} files */
  const take = (files) => toastFailure(() => openFiles(workspace, files, grade))();
  chooseFilesWith("open", take);

  const veil = part("drop-veil");
  addEventListener("dragenter", (event) => {
    if (event.dataTransfer?.types.includes("Files")) veil.hidden = false;
  });
  veil.ondragleave = () => (veil.hidden = true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    veil.hidden = true;
    if (files.length === 0) return;
    event.preventDefault();
    location.hash = "";
    take(files);
  });
}
