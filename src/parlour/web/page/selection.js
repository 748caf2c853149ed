// Follows the click paths that the server sends, as session/selection.py follows those of the rules.

import phrases from "./phrases.js";
import { NO_MARKS } from "./painter.js";

export class Selection {
  /** The cells clicked so far, starting with the piece that is picked up. */
  picked = [];
  #open = [];
  #asked = new Map();
  #known = new Map();

  /** One selection lasts for one turn. `table` can `ask` and `refuse`. */
  constructor(table) {
    this.table = table;
  }

  /** The server's answer for the paths that begin at `cell`. */
  learn(cell) {
    if (!this.#asked.has(cell)) {
      this.#asked.set(cell, this.table.ask({ type: "point", cell }).then((answer) => {
        this.#known.set(cell, answer.reply?.paths ?? []);
        return answer;
      }));
    }
    return this.#asked.get(cell);
  }

  /** Resolves to the move and the clicks that made it, if this click completes one. */
  async click(cell) {
    const answer = this.leadsOn(cell) ? null : await this.learn(cell);
    const clicks = [...this.picked, cell], paths = this.#through(cell), done = this.#finished(cell);
    if (done) return { move: done.move, clicks };
    const others = (this.#known.get(cell) ?? []).filter((path) => path.cells.length > 1);
    if (paths.length) [this.picked, this.#open] = [clicks, paths];
    else if (!this.picked.length) this.table.refuse(answer.text ? answer : { text: phrases.noPath });
    else if (cell === this.picked.at(-1)) this.putDown();
    else if (others.length) [this.picked, this.#open] = [[cell], others];
    else return { clicks }; // the rules may read it as a short form of a move; if not, they say why
    return null;
  }

  /** The picked piece can go there next. */
  leadsOn(cell) {
    return this.picked.length > 0 && this.#through(cell).length > 0;
  }

  putDown() {
    [this.picked, this.#open] = [[], []];
  }

  marks(resting, hovered) {
    const next = (far) => [...new Set(this.#open.filter((path) => path.far === far).map((path) => path.cells[this.picked.length]))];
    const marks = this.picked.length
      ? { ...NO_MARKS, activated: this.picked.slice(-1), targets: next(false), far_targets: next(true) }
      : resting;
    const preview = this.#finished(hovered)?.preview;
    if (!preview) return marks;
    const both = (kind) => [kind, [...new Set([...marks[kind], ...preview[kind]])]];
    return {
      ...Object.fromEntries(["activated", "highlighted", "targets", "far_targets"].map(both)),
      ghosts: { ...marks.ghosts, ...preview.ghosts },
      caption: preview.caption || marks.caption,
    };
  }

  #through(cell) {
    const { length } = this.picked;
    return length ? this.#open.filter((path) => path.cells[length] === cell) : (this.#known.get(cell) ?? []);
  }

  #finished(cell) {
    return this.#through(cell).find((path) => path.cells.length === this.picked.length + 1);
  }
}
