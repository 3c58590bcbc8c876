// The lines between the panels, which the mouse and the arrow keys can move.

import { part } from "../base/dom.js";

const [least, most] = [15, 75];

/**
 * @param {string} id The splitter's, and the name of the CSS variable that holds its percentage.
 * @param {(event: PointerEvent, box: DOMRect) => number} shareAt
 * @param {Record<string, number | undefined>} steps By key.
 */
function setUpSplitter(id, shareAt, steps) {
  const [splitter, page] = [part(id), part("playground")];
  /** @param {number} percent */
  function moveTo(percent) {
    splitter.ariaValueNow = Math.max(least, Math.min(most, percent)).toFixed(1);
    page.style.setProperty(`--${id}`, `${splitter.ariaValueNow}%`);
  }
  moveTo(Number(splitter.ariaValueNow));
  splitter.onpointerdown = (event) => splitter.setPointerCapture(event.pointerId);
  splitter.onpointermove = (event) => {
    if (!splitter.hasPointerCapture(event.pointerId)) return;
    moveTo(100 * shareAt(event, page.getBoundingClientRect()));
  };
  splitter.onkeydown = ({ key }) => moveTo(Number(splitter.ariaValueNow) + (steps[key] ?? 0));
}

export function setUpSplitters() {
  setUpSplitter("source-width", ({ x }, box) => (x - box.left) / box.width, {
    ArrowLeft: -3,
    ArrowRight: 3,
  });
  setUpSplitter("inspector-height", ({ y }, box) => (box.bottom - y) / box.height, {
    ArrowUp: 5,
    ArrowDown: -5,
  });
}
