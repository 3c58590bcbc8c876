// Keeps the picture up to date with the scene. An edit cancels the request in hand. A moving camera
// does not, or no picture would ever arrive: its steps are merged into the next request instead.

import { Refusal, requestJson } from "../api/client.js";
import { Latest, Signal } from "../base/signal.js";
import { cameraOf } from "../camera/json-camera.js";
import { placeErrors, placeWarnings } from "../scene/findings.js";
import { Drafts } from "./draft.js";

/** @import { Rendering } from "../api/answers.js" */
/** @import { Cause, Workspace } from "../workspace.js" */

/** Milliseconds without a key or a move, after which the finished picture is asked for. */
const pause = 160;

/** @type {(milliseconds: number) => Promise<void>} */
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {string} base64 */
function decodePicture(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return createImageBitmap(new Blob([bytes]));
}

/** @param {unknown} error */
const isExpiry = (error) =>
  error instanceof Refusal && error.problem.errors?.some(({ detail }) => /expired/.test(detail));

export class Preview {
  /** @type {Signal<boolean>} */
  busy = new Signal();
  #work = new Latest();
  #drafts = new Drafts();
  #isFollowing = false;
  #isBehind = false;
  #workspace;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    workspace.changed.listen((cause) => this.#update(cause));
  }

  /** Until the next change. */
  stop() {
    this.#work.begin();
    this.#drafts.giveUp();
    this.#isFollowing = false;
    this.busy.send(false);
  }

  /** @param {Cause} cause */
  async #update(cause) {
    this.#isBehind = true;
    if (cause === "camera" && this.#isFollowing) return;
    this.#drafts.giveUp();
    if (cause === "open") this.#drafts = new Drafts();
    this.#isFollowing = cause === "camera";
    const signal = this.#work.begin();
    this.busy.send(true);
    try {
      if (cause === "typing") await sleep(pause);
      await (cause === "camera" ? this.#follow(signal) : this.#redraw(signal)).catch((error) => {
        if (!isExpiry(error)) throw error;
        this.#workspace.scene.attachments.forgetUploads();
        this.#isFollowing = false;
        return this.#redraw(signal);
      });
    } catch (error) {
      if (!signal.aborted) this.#workspace.report(placeErrors(this.#workspace.scene, error));
    }
    if (!signal.aborted) this.stop();
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    let asDraft = false;
    while (this.#isBehind) {
      asDraft ||= this.#drafts.areNeededToMove(this.#workspace.scene);
      this.#isBehind = false;
      await this.#draw(signal, asDraft);
    }
    this.#isFollowing = false;
    if (!asDraft) return;
    await sleep(pause);
    await this.#draw(signal, false);
  }

  /** @param {AbortSignal} signal */
  async #redraw(signal) {
    const { scene } = this.#workspace;

    signal.throwIfAborted();
    // The picture's request is not quite the scene, so it could hide a mistake or move it.
    const withDraft = this.#drafts.areNeededToWait(scene);
    if (withDraft || scene.cameras.length > 0 || scene.json?.outputs) {
      await requestJson("v1/validate", { ...(await scene.wholeRequest()), signal });
    }
    if (withDraft) await this.#draw(signal, true);
    await this.#draw(signal, false);
  }

  /**
   * @param {AbortSignal} signal
   * @param {boolean} asDraft
   */
  async #draw(signal, asDraft) {
    const { scene, output } = this.#workspace;
    const camera = cameraOf(scene);
    const request = await scene.viewRequest();
    signal.throwIfAborted();
    const draft = asDraft ? this.#drafts.of(scene, request) : undefined;
    const { body, query } = draft ?? request;

    const start = performance.now();
    if (!asDraft) this.#drafts.awaitedSince = start;
    /** @type {Rendering} */
    const { outputs, report } = await requestJson("v1/render", {
      body,
      query: { ...query, outputs: output },
      signal,
    });
    const bitmap = await decodePicture(outputs[output]);
    signal.throwIfAborted();
    this.#drafts.learn(asDraft, performance.now() - start);

    const [width, height] = draft?.size ?? [bitmap.width, bitmap.height];
    const state = { isFinished: !asDraft, note: asDraft ? "Draft" : "" };
    this.#workspace.report(placeWarnings(scene, report.warnings));
    this.#workspace.show({ bitmap, width, height, output, request, report, camera, ...state });
  }
}
