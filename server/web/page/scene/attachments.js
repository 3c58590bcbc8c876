// The models and textures that go with a scene. Its text names them as files, so that it also works
// on the command line. Each is uploaded once, and requests name it by its hash.

import { requestJson } from "../api/client.js";

/** @param {string} name */
export const isModel = (name) => /\.(obj|stl|ply|gltf|glb)$/i.test(name);

/** @param {string} path */
export const baseName = (path) => path.replace(/^.*[/\\]/s, "");

/** Matches `"asset": "…"`. Inside a JSON string, these quotes would have backslashes. */
export const assetMembers = /("asset"\s*:\s*)("[^"\\]*(?:\\.[^"\\]*)*")/g;

/**
 * The files that a scene names, without their folders.
 * @param {string} json Valid JSON.
 */
export const namedFiles = (json) =>
  [...json.matchAll(assetMembers)]
    .map((match) => String(JSON.parse(match[2])))
    .filter((name) => !/^(data|sha256):/.test(name))
    .map(baseName);

export class Attachments {
  /** @type {Map<string, File>} By name in lower case, since the server ignores case too. */
  #files = new Map();
  /** @type {Map<File, Promise<string>>} */
  #uploads = new Map();

  get files() {
    return [...this.#files.values()];
  }

  /** @param {File[]} files */
  add(files) {
    for (const file of files) this.#files.set(file.name.toLowerCase(), file);
    this.forgetUploads();
  }

  /** @param {File} file */
  remove(file) {
    this.#files.delete(file.name.toLowerCase());
    this.forgetUploads();
  }

  forgetUploads() {
    this.#uploads.clear();
  }

  /**
   * The scene with hashes in place of the names of these files.
   * @param {string} json Valid JSON.
   */
  async withHashes(json) {
    const hashes = new Map();
    for (const name of namedFiles(json)) {
      const file = this.#files.get(name.toLowerCase());
      if (file) hashes.set(name, await this.#hashOf(file));
    }
    return json.replace(assetMembers, (member, key, name) => {
      const hash = hashes.get(baseName(JSON.parse(name)));
      return hash ? `${key}"${hash}"` : member;
    });
  }

  /** @param {File} file */
  #hashOf(file) {
    const upload = this.#uploads.get(file) ?? this.#upload(file);
    this.#uploads.set(file, upload);
    upload.catch(() => this.#uploads.delete(file));
    return upload;
  }

  /**
   * A model takes along whatever may be its materials, buffers and textures.
   * @param {File} file
   * @returns {Promise<string>}
   */
  async #upload(file) {
    const companions = isModel(file.name) ? this.files.filter(({ name }) => !isModel(name)) : [];
    const body = new FormData();
    for (const each of [file, ...companions]) body.append("file", each);
    return (await requestJson("v1/assets", { body })).asset;
  }
}
