// The examples that are built into the server.

import { request, requestBlob, requestJson } from "../api/client.js";
import { baseName, isModel, namedFiles } from "./attachments.js";
import { sceneShowing } from "./model-scene.js";
import { formatOf, Scene } from "./scene.js";

/** @type {string[]} Every file under examples/. */
const paths = await requestJson("web/examples.json");

/** @param {string} path */
const folderOf = (path) => path.slice(0, -baseName(path).length);

/** @param {string} path */
const addressOf = (path) => `web/examples/${path.split("/").map(encodeURIComponent).join("/")}`;

/** The JSON files in folders are suites and settings, not scenes. */
export const examples = paths.filter((path) =>
  formatOf(path) === "json" ? folderOf(path) === "" : formatOf(path) || isModel(path),
);

/** @param {string} path */
export function titleOf(path) {
  const words = baseName(path)
    .replace(/\.\w+$/, "")
    .replaceAll("-", " ");
  return words[0].toUpperCase() + words.slice(1);
}

/**
 * Those that the scene names, and what lies beside its models: their materials and textures.
 * @param {Scene} scene
 */
function filesFor(scene) {
  const names = scene.json ? namedFiles(scene.text) : [];
  const named = paths.filter((path) => names.includes(baseName(path)));
  const folders = named.filter((path) => /\.(obj|gltf)$/.test(path)).map(folderOf);
  const beside = paths.filter((path) => folders.includes(folderOf(path)));
  return [...new Set([...named, ...beside.filter((path) => !formatOf(path) && !isModel(path))])];
}

/** @param {string} path */
async function fetchFile(path) {
  return new File([await requestBlob(addressOf(path))], baseName(path));
}

/** @param {string} path */
export async function loadExample(path) {
  const name = baseName(path);
  const scene = isModel(path)
    ? sceneShowing([{ name }])
    : new Scene(name, await (await request(addressOf(path))).text());
  scene.attachments.add(await Promise.all(filesFor(scene).map(fetchFile)));
  return scene;
}
