import { Attachments } from "./attachments.js";
import { splice, without, withValue } from "./json-edits.js";
import { Places } from "./json-places.js";

/**
 * A scene as the server takes it.
 * @typedef {{body: string, query: Record<string, string>}} SceneRequest
 */

/** @param {string} name */
export const formatOf = (name) => /\.(json|nff|test)$/i.exec(name)?.[1].toLowerCase();

/** @type {(text: string) => Record<string, any> | undefined} */
function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return value?.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}

/** One open scene: its text with its undo history, its files, and which camera is shown. */
export class Scene {
  attachments = new Attachments();
  /** The scene's `cameras` that is shown. */
  chosenCamera = 0;
  /** @type {Record<string, string>} The switches, for formats that have no words for them. */
  overrides = {};
  #parsed = { text: "", json: parseObject("") };

  /**
   * @param {string} name
   * @param {string} text
   */
  constructor(name, text) {
    this.name = name;
    this.format = formatOf(name) ?? "json";
    const mode = this.format === "json" ? "application/json" : "text/plain";
    this.doc = new CodeMirror.Doc(text, mode);
    this.original = this.text;
  }

  get text() {
    return this.doc.getValue();
  }

  /** Undefined unless the text is a JSON object. */
  get json() {
    const text = this.format === "json" ? this.text : "";
    if (text !== this.#parsed.text) this.#parsed = { text, json: parseObject(text) };
    return this.#parsed.json;
  }

  /** Whether the text is fit for the page to change. */
  get isReadable() {
    return this.format !== "json" || this.json !== undefined;
  }

  /** @returns {any[]} */
  get cameras() {
    return Array.isArray(this.json?.cameras) ? this.json.cameras : [];
  }

  get view() {
    return Math.max(0, Math.min(this.chosenCamera, this.cameras.length - 1));
  }

  get cameraPath() {
    return this.cameras.length > 0 ? ["cameras", this.view] : ["camera"];
  }

  /** @param {"renderer" | "shading" | "antialias"} key */
  setting(key) {
    const renderer = this.format === "json" ? "zbuffer" : "raytrace";
    const defaults = { renderer, shading: "phong", antialias: 1 };
    return String((this.json ?? this.overrides)[key] ?? defaults[key]).toLowerCase();
  }

  /**
   * @param {string} key
   * @param {string | number} value
   */
  set(key, value) {
    if (this.json) this.rewrite(withValue(this.text, [key], value), "switch");
    else this.overrides[key] = String(value);
  }

  /**
   * Replaces only what differs, so the cursor and the scroll position stay.
   * @param {string} text
   * @param {string} origin Changes of one origin that starts with `+` are undone together.
   */
  rewrite(text, origin) {
    const old = this.text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const [from, to] = [head, old.length - tail].map((at) => this.doc.posFromIndex(at));
    this.doc.replaceRange(text.slice(head, text.length - tail), from, to, origin);
  }

  /** @returns {Promise<SceneRequest>} */
  wholeRequest() {
    return this.#request(this.text);
  }

  /** For the camera that is shown, and no other. */
  viewRequest() {
    if (this.cameras.length === 0) return this.wholeRequest();
    const text = without(this.text, ["camera"]);
    const places = new Places(text);
    const [list, camera] = [places.find(["cameras"]), places.find(this.cameraPath)];
    const alone = `"camera": ${text.slice(camera.from, camera.to)}`;
    return this.#request(splice(text, list.start, list.to, alone));
  }

  /** @type {(text: string) => Promise<SceneRequest>} */
  async #request(text) {
    if (this.format !== "json") {
      return { body: text, query: { format: this.format, ...this.overrides } };
    }
    return { body: this.json ? await this.attachments.withHashes(text) : text, query: {} };
  }
}
