// The code editor, with each error and warning marked in it and listed under it.

import { el, fill, icon, part } from "../base/dom.js";
import { counted } from "../base/wording.js";

/** @import { Finding } from "../scene/findings.js" */
/** @import { Cause, Workspace } from "../workspace.js" */

/** @type {Record<string, Cause | undefined>} By the origin that `Scene.rewrite` was given. */
const causes = { "+camera": "camera", switch: "switch" };

/**
 * Wrapped lines go on under their own indent.
 * @type {(editor: CodeMirror.Editor, line: CodeMirror.LineHandle, row: HTMLElement) => void}
 */
function hangIndent(_editor, line, row) {
  row.style.setProperty(
    "--indent",
    `${Math.min(CodeMirror.countColumn(line.text, null, 2), 16) + 2}ch`,
  );
}

/** @type {(editor: CodeMirror.Editor, findings: Finding[]) => void} */
function mark(editor, findings) {
  for (const old of editor.getAllMarks()) old.clear();
  editor.clearGutter("findings");
  for (const { severity, message, span } of findings) {
    if (!span) continue;
    const [from, to] = [editor.posFromIndex(span.from), editor.posFromIndex(span.to)];
    editor.markText(from, to, { className: `mark-${severity}`, attributes: { title: message } });
    const dot = el("span", { className: `dot ${severity}`, title: message });
    editor.setGutterMarker(from.line, "findings", dot);
  }
}

/** @type {(editor: CodeMirror.Editor, finding: Finding) => HTMLElement} */
function entryFor(editor, { severity, message, span, key }) {
  const words = el(
    "span",
    { className: "message" },
    key && el("code", {}, key),
    key && " ",
    message,
  );
  const text = [icon(severity), words];
  if (!span) return el("li", { className: severity }, el("div", {}, ...text));
  const place = editor.posFromIndex(span.from);
  const onclick = () => {
    editor.focus();
    editor.setCursor(place);
    editor.scrollIntoView(place, 80);
  };
  const where = el("span", { className: "place" }, `${place.line + 1}:${place.ch + 1}`);
  return el("li", { className: severity }, el("button", { onclick }, ...text, where));
}

/** @param {Finding[]} findings */
function summaryOf(findings) {
  if (findings.length === 0) return [icon("check"), "No problems"];
  return [counted(findings.length, findings[0].severity)];
}

/** @param {Workspace} workspace */
export function setUpEditor(workspace) {
  const editor = CodeMirror(part("editor"), {
    lineNumbers: true,
    lineWrapping: true,
    gutters: ["findings", "CodeMirror-linenumbers"],
    tabSize: 2,
    matchBrackets: true,
    autoCloseBrackets: true,
    dragDrop: false,
    screenReaderLabel: "The scene",
    // Tab moves on, so that the keyboard is never trapped. Ctrl+] indents.
    extraKeys: { Tab: false, "Shift-Tab": false },
  });
  editor.on("renderLine", hangIndent);
  editor.on("changes", (_, [{ origin = "" }]) =>
    workspace.changed.send(causes[origin] ?? "typing"),
  );
  new ResizeObserver(() => editor.refresh()).observe(part("editor"));

  workspace.changed.listen(() => {
    const { doc, format } = workspace.scene;
    if (editor.getDoc() !== doc) editor.swapDoc(doc);
    part("editor").classList.toggle("plain", format !== "json");
  });

  /** @type {CodeMirror.Doc | undefined} */
  let shownClean;
  workspace.checked.listen(() => {
    const { findings } = workspace;
    // Most frames of an orbit have nothing new to say, and a screen reader would repeat it.
    if (findings.length === 0 && shownClean === editor.getDoc()) return;
    shownClean = findings.length === 0 ? editor.getDoc() : undefined;
    editor.operation(() => mark(editor, findings));
    fill(part("findings"), ...findings.map((finding) => entryFor(editor, finding)));
    fill(part("findings-summary"), ...summaryOf(findings));
  });
}
