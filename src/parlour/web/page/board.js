// A grid game on the page: pointer and keys go to the selection, and states come back as pictures.

import { Animation, cellsIn, sprite } from "./animation.js";
import { Sheet, calm, darkScheme } from "./drawing.js";
import { Layout, rowsOf } from "./layout.js";
import { BEAT, Painter, loadSkin } from "./painter.js";
import phrases from "./phrases.js";
import { Selection } from "./selection.js";
import * as sound from "./sound.js";

/** Activated pieces come to rest after so long, so that a page left alone spares the battery. */
const LIVELY_SECONDS = 8 * BEAT;
const DRAG_DISTANCE = 8;
const DIRECTIONS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
Object.assign(DIRECTIONS, { w: [0, -1], s: [0, 1], a: [-1, 0], d: [1, 0] });

const now = () => performance.now() / 1000;

/** The board with the picked piece as far along as the player has clicked. */
function carried(cells, clicks) {
  const after = cells.slice();
  if (clicks.length) [after[clicks[0]], after[clicks.at(-1)]] = [0, cells[clicks[0]]];
  return after;
}

export class Board {
  refused = [];
  #painter = null;
  #picture = null;
  #number = 0;
  #animation = null;
  #frame = 0;
  #stirred = 0;
  #hovered = null;
  #cursor = null;
  /** Where the pointer went down, and where it has dragged the picked piece. */
  #grip = null;
  /** The move that is on its way to the server. */
  #sent = null;
  #gestures = Promise.resolve();

  static async create(parent, look, table) {
    const [light, dark] = await Promise.all([look.light, look.dark ?? look.light].map(loadSkin));
    return new Board(parent, look, table, () => (darkScheme.matches ? dark : light));
  }

  constructor(parent, look, table, skin) {
    Object.assign(this, { look, table, skin, shape: (look.width + 0.9) / (rowsOf(look) + 0.9) });
    this.sheet = new Sheet(parent, (...size) => {
      this.#painter = new Painter(new Layout(look, ...size), skin());
      this.#paint();
    });
    const { canvas } = this.sheet;
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: phrases.board });
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.onpointerleave = () => this.#hover(null);
    canvas.onkeydown = (event) => this.#key(event);
    canvas.onblur = () => this.#point(null);
  }

  get layout() {
    return this.#painter?.layout;
  }

  piece(number) {
    return (this.skin().pieces[number - 1] ?? []).map((layer) => layer.cloneNode());
  }

  /** Returns the seconds until the board is at rest. */
  show(picture, number) {
    const before = this.cells, sent = this.#sent, isNew = number !== this.#number;
    [this.#picture, this.#number, this.cells] = [picture, number, cellsIn(picture.cells)];
    if (isNew) {
      [this.selection, this.#sent, this.#grip, this.#animation] = [new Selection(this.table), null, null, null];
      if (picture.moved) this.#animateTurn(before, picture.steps, sent);
    }
    this.refresh();
    return isNew ? (this.#animation?.seconds ?? 0) : 0;
  }

  close() {
    cancelAnimationFrame(this.#frame);
    this.sheet.close();
  }

  // Painting.

  refresh() {
    this.#stirred = now();
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #animateTurn(cells, steps, sent) {
    const [travel, ...others] = steps[0]?.operations ?? [], clicks = sent?.move ? sent.clicks : [];
    if (clicks.length > 1 && travel?.type === "move") {
      // The player has already brought the piece part of the way, or with a drag all of it.
      const waypoints = clicks.length > 2 ? clicks.slice(-2) : travel.waypoints;
      cells = carried(cells, clicks.slice(0, -1));
      steps = [{ ...steps[0], operations: [{ ...travel, waypoints, animated: !sent.dropped }, ...others] }, ...steps.slice(1)];
    }
    this.#animate(cells, steps);
  }

  #animate(cells, steps) {
    this.#animation = Object.assign(new Animation(this.look.width, cells, steps, !calm.matches), { began: now() });
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#painter || !this.#picture) return;
    const elapsed = now() - this.#animation?.began, moments = this.#animation?.moments ?? [];
    while (moments.length && moments[0][0] <= elapsed) sound.play(moments.shift()[1]);
    if (elapsed >= this.#animation?.seconds) this.#animation = null;
    const resting = this.#resting(), { lastMove, cursor } = resting;
    this.#painter.paint(this.sheet.clear(), this.#animation ? { ...this.#animation.at(elapsed), lastMove, cursor } : resting);
    if (this.#animation || (resting.beat && resting.marks.activated.length)) {
      this.#frame = requestAnimationFrame(() => this.#paint());
    }
  }

  #resting() {
    const { picked } = this.selection, held = picked.at(-1), beat = now() - this.#stirred + 0.001;
    const place = this.#grip?.draggedTo ?? this.#sent?.dropped, sprites = [], cells = carried(this.cells, picked);
    let marks = this.selection.marks(this.#picture.marks, this.#hovered);
    if (place && picked.length) {
      sprites.push(sprite(cells[held], place, { size: 1.12 }));
      marks = { ...marks, ghosts: { ...marks.ghosts, [held]: cells[held] } };
      cells[held] = 0;
    }
    return {
      cells, marks, sprites,
      lastMove: picked.length ? picked : this.#picture.lastMove,
      refused: this.refused,
      picked: held,
      pointedAt: this.#hovered,
      cursor: this.#cursor,
      beat: calm.matches || beat > LIVELY_SECONDS ? 0 : beat,
    };
  }

  // Clicking.

  /** A click may have to wait for its paths, and the next must not overtake it. */
  #inTurn(gesture) {
    const { selection } = this;
    this.#gestures = this.#gestures
      .then(() => selection === this.selection && !this.#sent && gesture())
      .then(() => this.refresh());
  }

  async #click(cell, dropped) {
    const { selection } = this, before = selection.picked;
    [this.#animation, this.refused] = [null, []];
    const made = await selection.click(cell), { picked } = selection;
    if (selection !== this.selection) return;
    if (made) {
      const sent = (this.#sent = { ...made, dropped: made.move && dropped });
      this.table.play(made.move ? { move: made.move } : made).then((accepted) => {
        if (!accepted && this.#sent === sent) this.#sent = null;
        this.refresh();
      });
    } else if (picked !== before && picked.length > 1) {
      const hop = { type: "move", waypoints: picked.slice(-2), piece: this.cells[picked[0]], motion: "jump", animated: !dropped };
      this.#animate(carried(this.cells, before), [{ operations: [hop], cue: "jump" }]);
    } else if (picked !== before && picked.length) {
      this.table.refuse(null);
      sound.play("pick");
    }
  }

  #press(event) {
    const point = [event.offsetX, event.offsetY], cell = this.layout.cellAt(point);
    this.#cursor = null;
    if (event.button || cell === null) return this.#inTurn(() => this.selection.putDown());
    const grip = (this.#grip = { point, cell });
    this.sheet.canvas.setPointerCapture(event.pointerId);
    this.#hover(cell);
    this.#inTurn(() => {
      grip.wasUp = this.selection.picked.at(-1) === cell;
      // A finger is blunt, so it only looks until it is lifted. A piece comes up at once, to be dragged.
      grip.waits = event.pointerType === "touch";
      return grip.wasUp || this.#pressed(grip);
    });
  }

  async #pressed(grip) {
    if (grip.waits && !this.selection.leadsOn(grip.cell)) {
      const paths = (await this.selection.learn(grip.cell)).reply?.paths ?? [];
      grip.waits = !paths.some((path) => path.cells.length > 1);
    }
    if (!grip.waits) await this.#click(grip.cell);
  }

  #move(event) {
    const point = [event.offsetX, event.offsetY], grip = this.#grip;
    const far = grip && Math.hypot(point[0] - grip.point[0], point[1] - grip.point[1]) >= DRAG_DISTANCE;
    if (grip && (far || grip.draggedTo) && this.selection.picked.at(-1) === grip.cell) {
      [grip.draggedTo, this.#animation] = [this.layout.placeAt(point), null];
      this.refresh();
    }
    this.#hover(this.layout?.cellAt(point) ?? null);
  }

  #release(event) {
    const grip = this.#grip, cell = event.type === "pointerup" ? this.layout.cellAt([event.offsetX, event.offsetY]) : null;
    if (!grip) return;
    this.#inTurn(async () => {
      const holding = this.selection.picked.at(-1) === grip.cell;
      if (cell === null) return;
      if (holding && cell !== grip.cell) await this.#click(cell, grip.draggedTo && this.layout.place(cell));
      else if (grip.wasUp && !grip.draggedTo) this.selection.putDown();
      else if (grip.waits && !grip.wasUp) await this.#click(cell);
    });
    this.#gestures = this.#gestures.then(() => this.#grip === grip && (this.#grip = null));
  }

  #hover(cell) {
    if (cell === this.#hovered) return;
    this.#hovered = cell;
    if (cell !== null && this.#picture?.live) this.selection.learn(cell).then(() => this.refresh());
    this.refresh();
  }

  // The keyboard.

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { width, height, turned } = this.look, direction = DIRECTIONS[event.key], cursor = this.#cursor;
    if (event.key === "Escape") this.#inTurn(() => this.selection.putDown());
    if (!direction && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (cursor === null) {
      this.#point(((height - 1) >> 1) * width + ((width - 1) >> 1)); // nobody means to play a cell that they cannot see
    } else if (direction) {
      const [column, row] = this.layout.place(cursor).map((part, axis) => part + direction[axis] * (turned ? -1 : 1));
      if (column >= 0 && column < width && row >= 0 && row < height) this.#point(row * width + column);
    } else if (!event.repeat) {
      this.#inTurn(() => this.#click(cursor));
    }
  }

  #point(cell) {
    this.#cursor = cell;
    this.#hover(cell);
    this.refresh();
    if (cell !== null) this.table.speak(`${this.look.cellNames[cell]}, ${this.look.pieceNames[this.cells[cell] - 1] ?? phrases.empty}`);
  }
}
