// A student's picture, graded against the open scene.

import { requestBlob, requestJson } from "../api/client.js";
import { badge, el, facts, fill, part } from "../base/dom.js";
import { Latest } from "../base/signal.js";
import { messageOf, percent } from "../base/wording.js";
import { chooseFilesWith } from "../ui/open-files.js";
import { toastFailure } from "../ui/toast.js";

/** @import { Grade } from "../api/answers.js" */
/** @import { SceneRequest } from "../scene/scene.js" */
/** @import { Tabs } from "../ui/tabs.js" */
/** @import { Frame, Workspace } from "../workspace.js" */

/**
 * An array of floats may hold colours or depths.
 * @type {(picture: File, output: string) => boolean}
 */
const isDepth = ({ name }, output) => /\.(npy|pfm)$/i.test(name) && /depth/i.test(name + output);

/** @type {(frame: Frame, picture: File, signal: AbortSignal) => Promise<Grade>} */
function gradeOf({ request: scene, output }, picture, signal) {
  // Here `format` would be the report's, so the scene's goes in its name.
  const { format = "json", ...overrides } = scene.query;
  const body = new FormData();
  body.append("scene", new File([scene.body], `scene.${format}`));
  body.append("submission", picture);
  const kind = isDepth(picture, output) ? "depth" : "color";
  const query = { ...overrides, kind, show_reference: "true" };
  return requestJson("v1/grade", { body, query, signal });
}

/** @param {Grade} grade */
function diagnosisOf({ diagnosis }) {
  const entries = diagnosis.map(({ mistakes, explains, hint }) => {
    const names = mistakes.map((name) => el("code", {}, name));
    const share = el(
      "span",
      { className: "muted" },
      `explains ${percent(explains)} of the bad pixels`,
    );
    return el("li", {}, el("div", { className: "row" }, ...names, share), el("p", {}, hint));
  });
  return (
    entries.length > 0 &&
    el("ol", { className: "diagnosis", ariaLabel: "Likely mistakes" }, ...entries)
  );
}

/** @param {Grade} grade */
function reportOf(grade) {
  const measures = facts([
    ["Bad pixels", typeof grade.max_error === "number" && grade.bad_pixels?.toLocaleString("en")],
    ["Allowed", grade.allowed_bad_pixels?.toLocaleString("en")],
    ["Largest error", grade.max_error?.toLocaleString("en")],
    ["PSNR", typeof grade.psnr === "number" && `${grade.psnr.toFixed(1)} dB`],
    ["SSIM", grade.ssim?.toFixed(4)],
  ]);
  const figures = (grade.images ?? []).map(({ label, url }) =>
    el(
      "figure",
      {},
      el("img", { src: url, alt: label }),
      el("figcaption", { ariaHidden: "true" }, label),
    ),
  );
  return [
    el("div", {}, el("p", {}, grade.message), diagnosisOf(grade), measures),
    figures.length > 0 && el("div", { className: "figures" }, ...figures),
  ];
}

/**
 * The scene's picture with a beginner's mistake: its rows in the wrong order.
 * @param {SceneRequest} scene
 */
async function upsideDown({ body, query }) {
  const png = await requestBlob("v1/render", { body, query: { ...query, outputs: "color.png" } });
  const bitmap = await createImageBitmap(png, { imageOrientation: "flipY" });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return new File([await canvas.convertToBlob()], "sample.png");
}

/**
 * @param {Workspace} workspace
 * @param {Tabs} tabs
 * @returns {(picture: File) => void} Grades it, now and whenever the scene changes.
 */
export function setUpGradePane(workspace, tabs) {
  const work = new Latest();
  /** @type {File | undefined} */
  let submission;
  /** @type {File | undefined} Unlike a student's picture, it is of no use to another scene. */
  let sample;

  /** @type {(verdict: HTMLElement, ...report: import("../base/dom.js").Child[]) => void} */
  function show(verdict, ...report) {
    fill(part("grade-verdict"), verdict, el("b", { className: "name" }, submission?.name));
    fill(part("grade-report"), ...report);
  }

  async function update() {
    const { frame } = workspace;
    const signal = work.begin();
    part("grade-empty").hidden = Boolean(submission);
    part("grade-result").hidden = !submission;
    part("grade-pane").ariaBusy = "false";
    if (!submission || tabs.current !== "grade") return;
    if (!frame) return show(badge("Waiting for the scene", "plain"));
    show(badge("Grading", "busy"), ...part("grade-report").children);
    part("grade-pane").ariaBusy = "true";
    if (!frame.isFinished) return;
    try {
      const grade = await gradeOf(frame, submission, signal);
      show(grade.pass ? badge("Passed", "good") : badge("Failed", "bad"), ...reportOf(grade));
    } catch (error) {
      if (signal.aborted) return;
      show(badge("Not graded", "plain"), el("p", { className: "complaint" }, messageOf(error)));
    }
    part("grade-pane").ariaBusy = "false";
  }

  /** @param {File} picture */
  function take(picture) {
    submission = picture;
    if (tabs.current === "grade") update();
    else tabs.show("grade");
  }

  tabs.shown.listen(update);
  workspace.drawn.listen(update);
  workspace.changed.listen((cause) => {
    if (cause === "open" && submission === sample) submission = undefined;
  });
  chooseFilesWith("choose-picture", ([picture]) => take(picture));
  part("choose-another").onclick = () => part("choose-picture").click();
  part("grade-sample").onclick = toastFailure(async () => {
    if (!workspace.frame) return;
    sample = await upsideDown(workspace.frame.request);
    take(sample);
    part("grade-pane").focus();
  });
  return take;
}
