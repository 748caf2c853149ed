// A scene on the page: it shows the frames that it is sent, with a button over each hotspot.

import { FONT, Sheet, painted, picture, snapped } from "./drawing.js";
import * as sound from "./sound.js";

const MOST_KEPT = 400;
const KEY_NAMES = { " ": "Space", Escape: "Esc", ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right" };

export class Scene {
  #still = null;
  #leadIn = [];
  #timer = 0;
  #drawn = new Map();
  #buttons = new Map();
  #onKey = (event) => this.#key(event);

  static async create(parent, look, table) {
    const art = await Promise.all(Object.entries(look.art).map(async ([name, svg]) => [name, await picture(svg)]));
    return new Scene(parent, look, table, new Map(art));
  }

  constructor(parent, look, table, art) {
    Object.assign(this, { parent, table, art, shape: look.width / look.height, hasSuspense: true });
    this.sheet = new Sheet(parent, (width, height, scale) => {
      const zoom = Math.min(width / look.width, height / look.height);
      this.view = { zoom, scale, left: (width - look.width * zoom) / 2, top: (height - look.height * zoom) / 2 };
      this.#drawn.clear();
      this.#paint();
    });
    this.sheet.canvas.role = "img";
    addEventListener("keydown", this.#onKey);
  }

  /** Returns the seconds until the still is shown. */
  show({ still, leadIn }) {
    // Null stands for the same as in the frame before, and the first is compared with the still.
    let last = still;
    const whole = (frame, part) => frame[part].map((each, place) => each ?? last[part][place]);
    this.#leadIn = leadIn.map((frame) => (last = { ...frame, sprites: whole(frame, "sprites"), labels: whole(frame, "labels") }));
    this.#still = still;
    this.#showFrame();
    return leadIn.reduce((sum, frame) => sum + frame.seconds, 0);
  }

  close() {
    clearTimeout(this.#timer);
    removeEventListener("keydown", this.#onKey);
    this.sheet.close();
  }

  #showFrame() {
    const [frame] = this.#leadIn;
    clearTimeout(this.#timer);
    if (frame) {
      sound.play(frame.cue);
      this.#timer = setTimeout(() => {
        this.#leadIn.shift();
        this.#showFrame();
      }, frame.seconds * 1000);
    } else if (this.sheet.canvas.ariaLabel !== this.#still.description) {
      sound.play(this.#still.cue);
      this.table.speak((this.sheet.canvas.ariaLabel = this.#still.description));
    }
    this.#paint();
  }

  #rect([x, y, width, height]) {
    const { zoom, left, top } = this.view;
    return [left + x * zoom, top + y * zoom, width * zoom, height * zoom];
  }

  #paint() {
    const frame = this.#leadIn[0] ?? this.#still;
    if (!frame || !this.view) return;
    const pen = this.sheet.clear(), { scale } = this.view;
    for (const sprite of frame.sprites) {
      const [x, y, width, height] = this.#rect(sprite.box), image = this.#image(sprite, width, height);
      pen.globalAlpha = sprite.opacity;
      pen.drawImage(image, snapped(x, scale), snapped(y, scale), image.width / scale, image.height / scale);
    }
    pen.globalAlpha = 1;
    for (const label of frame.labels) this.#label(pen, label);
    this.#placeButtons();
  }

  #image({ art, mirrored }, width, height) {
    const key = [art, width, height, mirrored].join();
    if (!this.#drawn.has(key)) {
      if (this.#drawn.size >= MOST_KEPT) this.#drawn.clear();
      this.#drawn.set(key, painted(width, height, this.view.scale, (pen) => {
        if (mirrored) pen.transform(-1, 0, 0, 1, width, 0);
        if (this.art.get(art)) pen.drawImage(this.art.get(art), 0, 0, width, height);
      }));
    }
    return this.#drawn.get(key);
  }

  #label(pen, { text, box, size, colour, bold, align }) {
    const [x, y, width, height] = this.#rect(box), letters = [...text];
    pen.font = `${bold ? "bold" : ""} ${size * this.view.zoom}px ${FONT}`;
    pen.fillStyle = colour || getComputedStyle(this.parent).color;
    Object.assign(pen, { textAlign: align === "centre" ? "center" : align, textBaseline: "middle" });
    while (letters.length && pen.measureText(text).width > width) {
      letters.pop();
      text = `${letters.join("")}…`;
    }
    pen.fillText(text, x + width * { left: 0, centre: 0.5, right: 1 }[align], y + height / 2);
  }

  /** A button lasts as long as its hotspot, so that it keeps the focus. */
  #placeButtons() {
    const { hotspots } = this.#still;
    for (const [name, button] of this.#buttons) {
      if (!hotspots.some((spot) => spot.name === name) && this.#buttons.delete(name)) button.remove();
    }
    for (const { name, label, box } of hotspots) {
      if (!this.#buttons.has(name)) this.#buttons.set(name, this.parent.appendChild(document.createElement("button")));
      const button = this.#buttons.get(name), [left, top, width, height] = this.#rect(box).map((length) => `${length}px`);
      Object.assign(button, { name, className: "hotspot", ariaLabel: label, onclick: () => this.#press(name) });
      Object.assign(button.style, { left, top, width, height });
      button.ariaDisabled = this.#leadIn.length > 0;
    }
  }

  async #press(hotspot) {
    if (this.#leadIn.length) return;
    const answer = await this.table.ask({ type: "press", hotspot });
    if (answer.type === "error") this.table.refuse(answer);
    else sound.play(answer.reply.cue);
  }

  #key(event) {
    const name = KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
    const isTaken = event.target.matches("input") || (event.target.matches("button") && ["Space", "Enter"].includes(name));
    if (isTaken || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const spot = this.#still?.hotspots.find(({ keys }) => keys.includes(name));
    if (spot) this.#press(spot.name);
  }
}
