// Where things stand in the text of valid JSON, which JSON.parse does not tell.

/** @typedef {(string | number)[]} Path */

/**
 * A value with its key, if it has one, as offsets into the text.
 * @typedef {object} Member
 * @property {string} key In a list, its index.
 * @property {number} start Of the key, or else of the value.
 * @property {number} from Of the value.
 * @property {number} to
 */

const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s"[\]{},:]+/g;

/** @type {(text: string, at: number) => {token: string, from: number, to: number}} */
function nextToken(text, at) {
  tokens.lastIndex = at;
  const match = tokens.exec(text);
  if (!match) throw new SyntaxError("the JSON is cut short");
  return { token: match[0], from: match.index, to: tokens.lastIndex };
}

/** @type {(token: string) => boolean} */
const opens = (token) => token === "{" || token === "[";

/** @type {(token: string) => boolean} */
const closes = (token) => token === "}" || token === "]";

/** @type {(text: string, from: number) => number} */
function endOfValue(text, from) {
  let [at, depth] = [from, 0];
  do {
    const { token, to } = nextToken(text, at);
    depth += Number(opens(token)) - Number(closes(token));
    at = to;
  } while (depth > 0);
  return at;
}

/**
 * Those of the object or list at `from`. Other values have none.
 * @param {string} text
 * @param {number} from
 */
export function membersAt(text, from) {
  /** @type {Member[]} */
  const members = [];
  if (!opens(text[from])) return members;
  const hasKeys = text[from] === "{";
  for (let next = nextToken(text, from + 1); !closes(next.token);) {
    const value = hasKeys ? nextToken(text, next.to) : next;
    const key = hasKeys ? JSON.parse(next.token) : String(members.length);
    const to = endOfValue(text, value.from);
    members.push({ key, start: next.from, from: value.from, to });
    next = nextToken(text, to);
  }
  return members;
}

/** Finds any number of places in one text, and reads each object or list only once. */
export class Places {
  /** @type {Map<number, Map<string, Member>>} */
  #read = new Map();

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /**
   * The member at `path`, or else the deepest on the way there. Of repeated keys it is the last.
   * @param {Path} path
   * @returns {Member & {exact: boolean}}
   */
  find(path) {
    const from = this.text.search(/\S/);
    let found = { key: "", start: from, from, to: this.text.trimEnd().length };
    for (const step of path) {
      const member = this.#membersAt(found.from).get(String(step));
      if (!member) return { ...found, exact: false };
      found = member;
    }
    return { ...found, exact: true };
  }

  /** @param {number} from */
  #membersAt(from) {
    const members =
      this.#read.get(from) ?? new Map(membersAt(this.text, from).map((each) => [each.key, each]));
    this.#read.set(from, members);
    return members;
  }
}

/** @param {string} pointer A JSON Pointer. */
export const pathOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
