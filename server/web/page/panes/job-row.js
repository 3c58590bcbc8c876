import { request, requestBlob } from "../api/client.js";
import { badge, el, fill, iconButton, paint } from "../base/dom.js";
import { counted, duration } from "../base/wording.js";
import { save } from "../ui/take-away.js";
import { toastFailure } from "../ui/toast.js";

/** @import { Job } from "../api/answers.js" */

const thumbnailWidth = 112;

const tones = {
  queued: "plain",
  running: "busy",
  succeeded: "good",
  failed: "bad",
  cancelled: "plain",
};

/** @param {Job} job */
export const isActive = (job) => job.status === "queued" || job.status === "running";

/** @param {Job} job */
function storyOf(job) {
  if (job.error) return job.error.detail;
  const time = new Date(job.created_at).toLocaleTimeString([], { timeStyle: "short" });
  if (job.status !== "succeeded") return time;
  const took = Date.parse(job.finished_at ?? "") - Date.parse(job.started_at ?? "");
  const files = counted(Object.keys(job.outputs).length, "file");
  return [time, `${files} in ${duration(took)}`, ...job.warnings].join(" · ");
}

/** One job in the list. It is updated in place, so the keyboard's focus stays where it is. */
export class JobRow {
  #thumbnail = el("canvas", { width: 0, height: 0 });
  #status = el("span");
  #story = el("span", { className: "muted story" });
  #bar = el("progress", { max: 1, ariaLabel: "Progress" });
  #cancel;
  #download;

  /**
   * @param {Job} job
   * @param {string} name
   * @param {() => void} refresh
   */
  constructor(job, name, refresh) {
    this.job = job;
    this.path = `v1/jobs/${encodeURIComponent(job.id)}`;
    /** @type {(method: string, path: string) => () => void} */
    const send = (method, path) => toastFailure(() => request(path, { method }).then(refresh));
    this.#cancel = iconButton("close", `Cancel ${name}`, send("POST", `${this.path}/cancel`));
    this.#download = iconButton(
      "download",
      `Download ${name}`,
      toastFailure(() => this.#save()),
    );
    this.element = el(
      "li",
      {},
      el("div", { className: "thumbnail" }, this.#thumbnail),
      el(
        "div",
        { className: "about" },
        el("b", { className: "name", title: job.id }, name),
        this.#story,
      ),
      this.#bar,
      this.#status,
      this.#cancel,
      this.#download,
      iconButton("trash", `Delete ${name}`, send("DELETE", this.path)),
    );
  }

  /** @param {Job} job */
  update(job) {
    this.job = job;
    const status = job.status === "running" ? `${Math.floor(100 * job.progress)}%` : job.status;
    fill(this.#status, badge(status, tones[job.status]));
    this.#story.textContent = this.#story.title = storyOf(job);
    this.#bar.value = job.progress;
    this.#bar.hidden = this.#cancel.hidden = !isActive(job);
    this.#download.hidden = job.status !== "succeeded";
  }

  /**
   * The job's first picture, or its light so far, if there is one by now.
   * @param {boolean} hasPreview
   */
  async fetchPicture(hasPreview) {
    const { status, outputs, progress } = this.job;
    const output = Object.keys(outputs).find((name) => /color\.(png|jpg)$/.test(name));
    const isRefining = hasPreview && status === "running" && progress > 0;
    if (!output && !isRefining) return undefined;
    // A preview may not be there yet, or any more.
    const path = `${this.path}/${output ? `outputs/${output}` : "preview.png"}`;
    const bitmap = await requestBlob(path).then(createImageBitmap, () => undefined);
    if (!bitmap) return undefined;
    const size = { resizeWidth: Math.min(bitmap.width, thumbnailWidth) };
    paint(this.#thumbnail, await createImageBitmap(bitmap, { ...size, resizeQuality: "medium" }));
    return bitmap;
  }

  async #save() {
    const names = Object.keys(this.job.outputs);
    if (names.length > 1)
      return save(await requestBlob(`${this.path}/outputs`), `${this.job.id}.zip`);
    save(await requestBlob(`${this.path}/outputs/${names[0]}`), names[0]);
  }
}
