/**
 * News of one kind, for whoever listens.
 * @template [News=void]
 */
export class Signal {
  /** @type {((news: News) => void)[]} */
  #listeners = [];

  /** @param {(news: News) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {News} news */
  send(news) {
    for (const listener of this.#listeners) listener(news);
  }
}

/** Work of which only the latest matters. */
export class Latest {
  #controller = new AbortController();

  /** Cancels the work in hand, and gives the signal for the next. */
  begin() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
