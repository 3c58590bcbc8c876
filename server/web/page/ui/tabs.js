// The tabs under the picture.

import { part } from "../base/dom.js";
import { Signal } from "../base/signal.js";

/** @typedef {"pixel" | "grade" | "jobs"} Tab */

/** @type {Tab[]} */
const names = ["pixel", "grade", "jobs"];

export class Tabs {
  /** @type {Tab} */
  current = "pixel";
  /** @type {Signal<Tab>} */
  shown = new Signal();

  constructor() {
    names.forEach((name, index) => {
      const tab = part(`${name}-tab`);
      tab.onclick = () => this.show(name);
      tab.onkeydown = ({ key }) => {
        const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
        if (wanted === undefined) return;
        this.show(names[(wanted + names.length) % names.length]);
        part(`${this.current}-tab`).focus();
      };
    });
  }

  /** @param {Tab} chosen */
  show(chosen) {
    if (chosen === this.current) return;
    this.current = chosen;
    for (const name of names) {
      part(`${name}-tab`).ariaSelected = String(name === chosen);
      part(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
      part(`${name}-pane`).hidden = name !== chosen;
    }
    this.shown.send(chosen);
  }
}
