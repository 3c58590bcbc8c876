// The caller's stored jobs. One that was started here shows its light on the stage as it settles.

import { requestJson } from "../api/client.js";
import { part } from "../base/dom.js";
import { Latest } from "../base/signal.js";
import { messageOf } from "../base/wording.js";
import { toastFailure } from "../ui/toast.js";
import { isActive, JobRow } from "./job-row.js";

/** @import { Job } from "../api/answers.js" */
/** @import { Preview } from "../picture/preview.js" */
/** @import { Tabs } from "../ui/tabs.js" */
/** @import { Workspace } from "../workspace.js" */

/** Milliseconds between looks at the list, while a job runs and while none does. */
const [busyPace, idlePace] = [200, 3000];

export class JobsPane {
  /** @type {Map<string, JobRow>} */
  #rows = new Map();
  /** @type {Map<string, {name: string, hasPreview: boolean, isOver?: boolean}>} */
  #startedHere = new Map();
  /** The job that draws what the stage shows, until the scene changes. */
  #onStage = "";
  #polling = new Latest();
  #workspace;
  #preview;
  #tabs;

  /**
   * @param {Workspace} workspace
   * @param {Preview} preview
   * @param {Tabs} tabs
   */
  constructor(workspace, preview, tabs) {
    this.#workspace = workspace;
    this.#preview = preview;
    this.#tabs = tabs;
    part("run-job").onclick = toastFailure(() => this.#submit());
    tabs.shown.listen(() => this.refresh());
    workspace.changed.listen(() => (this.#onStage = ""));
  }

  async refresh() {
    const signal = this.#polling.begin();
    if (this.#tabs.current !== "jobs" && !this.#onStage) return;
    let pace = idlePace;
    try {
      /** @type {{jobs: Job[], next: string | null}} */
      const { jobs, next } = await requestJson("v1/jobs", { query: { limit: "20" }, signal });
      this.#list(jobs);
      part("jobs-note").textContent = next ? "These are the newest 20." : "";
      await this.#showPictures(signal);
      if (jobs.some(isActive)) pace = busyPace;
    } catch (error) {
      if (!signal.aborted) part("jobs-note").textContent = messageOf(error);
    }
    setTimeout(() => signal.aborted || this.refresh(), pace);
  }

  async #submit() {
    const { scene } = this.#workspace;
    const { text } = scene;
    const hasPreview = scene.setting("renderer") === "radiosity";
    /** @type {Job} */
    const job = await requestJson("v1/jobs", await scene.wholeRequest());
    this.#startedHere.set(job.id, { name: scene.name, hasPreview });

    const { frame, output } = this.#workspace;
    const isSame = frame && scene === this.#workspace.scene && scene.text === text;
    if (hasPreview && isSame && scene.view === 0 && output === "color.png") this.#onStage = job.id;
    if (this.#tabs.current === "jobs") this.refresh();
    else this.#tabs.show("jobs");
  }

  /** @param {Job[]} jobs */
  #list(jobs) {
    for (const [id, row] of this.#rows) {
      if (jobs.some((job) => job.id === id)) continue;
      if (row.element.contains(document.activeElement)) part("jobs-pane").focus();
      row.element.remove();
      this.#rows.delete(id);
    }
    const list = part("jobs");
    jobs.forEach((job, index) => {
      const name = this.#startedHere.get(job.id)?.name ?? `job ${job.id.slice(0, 8)}`;
      const row = this.#rows.get(job.id) ?? new JobRow(job, name, () => this.refresh());
      this.#rows.set(job.id, row);
      row.update(job);
      if (!row.element.isConnected) list.insertBefore(row.element, list.children[index] ?? null);
    });
    part("jobs-empty").hidden = jobs.length > 0;
  }

  /**
   * Only of the jobs that were started here: others' pictures may be of any size.
   * @param {AbortSignal} signal
   */
  async #showPictures(signal) {
    for (const [id, started] of this.#startedHere) {
      if (started.isOver) continue;
      const row = this.#rows.get(id);
      const job = row?.job;
      const bitmap = await row?.fetchPicture(started.hasPreview);
      if (signal.aborted) return;
      started.isOver = !job || !isActive(job);
      if (id !== this.#onStage) continue;
      if (job && bitmap) this.#stage(job, bitmap);
      if (started.isOver && !bitmap) this.#workspace.changed.send("switch");
    }
  }

  /** @type {(job: Job, bitmap: ImageBitmap) => void} */
  #stage(job, bitmap) {
    const { frame } = this.#workspace;
    if (!frame) return;
    this.#preview.stop(); // It would only do the job's work a second time.
    const note = isActive(job) ? `Refining · ${Math.floor(100 * job.progress)}%` : "From the job";
    this.#workspace.show({ ...frame, bitmap, note, isFinished: !isActive(job) });
    if (!isActive(job)) this.#onStage = "";
  }
}
