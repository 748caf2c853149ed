// Where a board's cells lie on a canvas: it is as large as fits, and each cell is a whole number of pixels.

import { placeOf } from "./animation.js";
import { snapped } from "./drawing.js";

/** A rack leaves a row above its frame, for a piece that waits to be dropped. */
export const rowsOf = (look) => look.height + 0.95 * look.features.rack;

export class Layout {
  constructor(look, width, height, scale) {
    Object.assign(this, { look, width, height, scale });
    const rows = rowsOf(look);
    const span = Math.min(width / look.width, height / rows) * Math.max(look.width, look.height);
    this.shadow = Math.min(10, span / 48);
    const border = look.features.coordinates ? Math.min(Math.max(span * 0.04, 16), 30) : Math.min(span * 0.03, 22);
    this.border = snapped(border, scale);
    const around = 2 * (this.border + this.shadow);
    const side = Math.min((width - around) / look.width, (height - around) / rows);
    this.side = Math.max(1, Math.floor(side * scale)) / scale;
    this.left = snapped((width - this.side * look.width) / 2, scale);
    this.top = snapped((height - this.side * rows) / 2 + this.side * (rows - look.height), scale);
    this.area = [this.left, this.top, this.side * look.width, this.side * look.height];
    this.frame = this.area.map((length, n) => length + (n < 2 ? -1 : 2) * this.border);
    this.cells = [...Array(look.width * look.height).keys()];
  }

  place(cell) {
    return placeOf(this.look.width, cell);
  }

  /** The top left of a cell-sized square, which may lie between cells or above the board. */
  corner(place) {
    const [column, row] = this.#turned(place), overFrame = Math.min(row, 0) * (this.border - 0.03 * this.side);
    return [this.left + column * this.side, this.top + row * this.side + overFrame];
  }

  rect(cell) {
    return [...this.corner(this.place(cell)), this.side, this.side];
  }

  centre(cell) {
    return this.corner(this.place(cell)).map((length) => length + this.side / 2);
  }

  /** The column and row of a square that is centred on the point. */
  placeAt([x, y]) {
    return this.#turned([(x - this.left) / this.side - 0.5, (y - this.top) / this.side - 0.5]);
  }

  /** In a rack, a point above or below the board counts as the nearest cell of its column. */
  cellAt(point) {
    const { width, height, features } = this.look;
    let [column, row] = this.placeAt(point).map((part) => Math.floor(part + 0.5));
    if (features.rack) row = Math.min(Math.max(row, 0), height - 1);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
  }

  #turned([column, row]) {
    return this.look.turned ? [this.look.width - 1 - column, this.look.height - 1 - row] : [column, row];
  }
}
