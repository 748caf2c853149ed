// Paints pictures of one board, at one size and in one skin.

import { sprite } from "./animation.js";
import { HOLE, back, front, numbers } from "./backdrop.js";
import { BLACK, FONT, WHITE, circle, faded, painted, picture, rounded, snapped } from "./drawing.js";

/** Seconds for one bounce or pulse. */
export const BEAT = 0.6;
export const NO_MARKS = { activated: [], highlighted: [], targets: [], far_targets: [], ghosts: {}, caption: "" };
const LAST_MOVE = "#ffd54a", LAST_MOVE_EDGE = "#4d3000", REFUSED = "#f5402f";

/** A skin with images in place of its SVG. */
export async function loadSkin(skin) {
  const [surface, cell, oddCell] = await Promise.all([skin.surface, skin.cell, skin.oddCell].map(picture));
  const pieces = await Promise.all(skin.pieces.map((layers) => Promise.all(layers.map(picture))));
  return { ...skin, surface, cell, oddCell, pieces: pieces.map((layers) => layers.filter(Boolean)) };
}

export class Painter {
  #pieces = new Map();

  constructor(layout, skin) {
    const { rack } = layout.look.features, ink = rack ? WHITE : skin.ink;
    Object.assign(this, { layout, skin, back: back(layout, skin), front: rack && front(layout, skin) });
    this.ink = faded(ink, ink === WHITE ? 0.42 : 0.24);
    this.glow = faded(ink, ink === WHITE ? 0.26 : 0.2);
  }

  paint(pen, given) {
    const shown = { marks: NO_MARKS, sprites: [], refused: [], ...given };
    const { cells, marks, lastMove } = shown, { layout } = this;
    pen.drawImage(this.back, 0, 0, layout.width, layout.height);
    if (!this.front) this.#lastMove(pen, lastMove);
    pen.fillStyle = this.glow;
    for (const cell of marks.activated) if (cell !== shown.picked) pen.fillRect(...layout.rect(cell));
    cells.forEach((piece, cell) => {
      if (piece && !marks.activated.includes(cell)) pen.drawImage(this.#piece(piece, false), ...layout.rect(cell));
    });
    for (const [cell, piece] of Object.entries(marks.ghosts)) {
      this.#sprite(pen, sprite(piece, layout.place(+cell), { opacity: cell < 0 ? 1 : 0.5 }));
    }
    for (const cell of marks.activated) this.#sprite(pen, this.#activated(shown, cell), true);
    for (const each of shown.sprites) this.#sprite(pen, each);
    if (this.front) {
      pen.drawImage(this.front, 0, 0, layout.width, layout.height);
      this.#circles(pen, lastMove, LAST_MOVE_EDGE, HOLE + 0.045, 0.1);
      this.#circles(pen, lastMove, WHITE, HOLE + 0.045, 0.045);
    }
    this.#marks(pen, shown);
  }

  #piece(number, lit) {
    const key = lit ? -number : number, { side, scale } = this.layout;
    if (!this.#pieces.has(key)) {
      this.#pieces.set(key, painted(side, side, scale, (pen) => {
        for (const layer of this.skin.pieces[number - 1]) pen.drawImage(layer, 0, 0, side, side);
        Object.assign(pen, { globalCompositeOperation: "source-atop", fillStyle: faded(WHITE, 0.2) });
        if (lit) pen.fillRect(0, 0, side, side);
      }));
    }
    return this.#pieces.get(key);
  }

  #activated({ cells, beat, picked }, cell) {
    const swing = Math.abs(Math.sin((Math.PI * beat) / BEAT));
    const motion = cell === picked ? { size: 1.08, lift: 0.04 + 0.13 * swing } : { size: 0.9 - 0.08 * swing ** 2 };
    return sprite(cells[cell], this.layout.place(cell), motion);
  }

  #sprite(pen, { piece, column, row, size, breadth, opacity, lift }, lit = false) {
    if (!piece) return;
    const { side } = this.layout, [x, y] = this.layout.corner([column, row]);
    const width = side * size * breadth, height = side * size;
    pen.globalAlpha = opacity;
    pen.drawImage(this.#piece(piece, lit), x + (side - width) / 2, y + (side - height) / 2 - lift * side, width, height);
    pen.globalAlpha = 1;
  }

  /** A tint in a frame of two tones, one of which shows on a board of any colour. */
  #lastMove(pen, cells) {
    const { layout } = this, { side } = layout, unit = snapped(Math.max(side * 0.025, 1), layout.scale);
    for (const [x, y] of cells.map((cell) => layout.rect(cell))) {
      Object.assign(pen, { fillStyle: faded(LAST_MOVE, 0.36) }).fillRect(x, y, side, side);
      for (const [strokeStyle, inset, lineWidth] of [[LAST_MOVE_EDGE, unit / 2, unit], [LAST_MOVE, 2 * unit, 2 * unit]]) {
        Object.assign(pen, { strokeStyle, lineWidth }).strokeRect(x + inset, y + inset, side - 2 * inset, side - 2 * inset);
      }
    }
    numbers(pen, layout, cells, BLACK); // the frame has covered them
  }

  #marks(pen, { cells, marks, refused, cursor, pointedAt }) {
    const { layout } = this, free = (cell) => !cells[cell] && !(cell in marks.ghosts);
    pen.fillStyle = this.ink;
    for (const cell of marks.targets.filter(free)) {
      circle(pen, ...layout.centre(cell), layout.side * 0.12);
      pen.fill();
    }
    this.#circles(pen, marks.far_targets.filter(free), this.ink, 0.19, 0.045);
    this.#circles(pen, [...marks.targets, ...marks.far_targets].filter((cell) => cells[cell]), LAST_MOVE, 0.46, 0.05);
    this.#circles(pen, marks.highlighted, faded(BLACK, 0.3), 0.43, 0.11);
    this.#circles(pen, marks.highlighted, WHITE, 0.43, 0.07);
    this.#circles(pen, refused, REFUSED, 0.46, 0.07);
    if (cursor != null) {
      const inset = layout.side * 0.03;
      rounded(pen, layout.rect(cursor).map((length, n) => length + (n < 2 ? inset : -2 * inset)), layout.side * 0.14);
      this.#stroke(pen, faded(BLACK, 0.75), 0.085);
      this.#stroke(pen, WHITE, 0.04);
    }
    if (marks.caption && pointedAt != null) this.#caption(pen, marks.caption, layout.rect(pointedAt));
  }

  #stroke(pen, strokeStyle, width) {
    Object.assign(pen, { strokeStyle, lineWidth: width * Math.max(this.layout.side, 30) }).stroke();
  }

  #circles(pen, cells, colour, radius, width) {
    for (const cell of cells) {
      circle(pen, ...this.layout.centre(cell), radius * this.layout.side);
      this.#stroke(pen, colour, width);
    }
  }

  #caption(pen, text, [x, y, side]) {
    const size = Math.round(Math.min(Math.max(side * 0.32, 13), 22));
    Object.assign(pen, { font: `bold ${size}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    const width = pen.measureText(text).width + 18, height = size * 1.2 + 6;
    const left = Math.min(Math.max(x + (side - width) / 2, 0), this.layout.width - width);
    const top = Math.max(y - height * 0.75, 0);
    rounded(pen, [left, top, width, height], height / 2);
    Object.assign(pen, { fillStyle: faded("#22252a", 0.92), strokeStyle: faded(WHITE, 0.8), lineWidth: 1 }).fill();
    pen.stroke();
    pen.fillStyle = WHITE;
    pen.fillText(text, left + width / 2, top + height / 2);
  }
}
