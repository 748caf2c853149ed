// A game with neither a grid nor a scene: its position as text, and a button for each move.

import { element } from "./chrome.js";
import phrases from "./phrases.js";

export class Plain {
  static async create(parent, _look, table) {
    return new Plain(parent, table);
  }

  constructor(parent, table) {
    this.table = table;
    [this.position, this.moves] = [element("pre"), element("div")];
    this.field = element("input", { placeholder: phrases.type, ariaLabel: phrases.type, autocapitalize: "off", maxLength: 200 });
    const form = element("form", { className: "row", onsubmit: (event) => this.#submit(event) }, this.field);
    parent.append(element("section", { className: "plain" }, this.position, this.moves, form));
  }

  show({ position, moves }) {
    this.position.textContent = position;
    this.moves.replaceChildren(...moves.map((move) => element("button", { onclick: () => this.table.play({ move }) }, move)));
    return 0;
  }

  close() {}

  async #submit(event) {
    event.preventDefault();
    if (await this.table.play({ move: this.field.value })) this.field.value = "";
  }
}
