// The guest at a table. It knows no rules: it shows what it is sent, and sends what is pressed.

import { Board } from "./board.js";
import * as chrome from "./chrome.js";
import { Socket } from "./socket.js";
import { recall, remember, tokenFor } from "./memory.js";
import phrases from "./phrases.js";
import { Plain } from "./plain.js";
import { Scene } from "./scene.js";
import * as sound from "./sound.js";

const STAGES = { board: Board, scene: Scene, text: Plain };
/** Seconds that a position stays before a forced move changes it. */
const PACE = 0.8;

const { part } = chrome;
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

class Table {
  welcome = null;
  state = null;
  stage = null;
  rows = [];
  #remark = null;
  #trouble = "";
  #watching = false;
  #resigning = false;
  #reports = Promise.resolve();

  constructor(id) {
    this.socket = new Socket(id, tokenFor(id), (report) => {
      (report.state ?? report).heardAt = performance.now();
      this.#reports = this.#reports.then(() => this.#hear(report)).catch(reportError);
    });
    this.#wire();
    setInterval(() => this.state?.clocks && chrome.showClocks(this.state), 200);
  }

  // What a stage may do.

  ask(request) {
    return this.socket.ask({ ...request, number: this.state.number });
  }

  async play(move) {
    return this.#send({ type: "move", ...move });
  }

  /** With null, the last refusal is taken down. */
  refuse(error) {
    if (error?.code === "stale") return; // the table will show why
    this.#remark = error && [error.text, "danger"];
    if (error) sound.play("refuse");
    this.stage.refused = error?.cells ?? [];
    this.#refresh();
  }

  speak(text) {
    part("spoken").textContent = text;
  }

  // Buttons.

  async #send(request) {
    const answer = await this.ask(request);
    if (answer.type === "error") this.refuse(answer);
    return answer.type === "ack";
  }

  #wire() {
    const answer = (yes) => {
      if (!this.#resigning) this.#send({ type: "answer", what: this.state.offer.what, yes });
      else if (yes) this.#send({ type: "resign" });
      this.#resigning = false;
    };
    const actions = {
      takeback: () => this.#send({ type: "offer", what: "takeback" }),
      draw: () => this.#send({ type: "offer", what: "draw" }),
      rematch: () => this.#send({ type: "offer", what: "rematch" }),
      resign: () => (this.#resigning = true),
      yes: () => answer(true),
      no: () => answer(false),
      watch: () => (this.#watching = true),
      seat: () => (this.#watching = false),
      sound: sound.toggle,
    };
    for (const [id, action] of Object.entries(actions)) {
      part(id).onclick = () => {
        action();
        this.refuse(null);
      };
    }
    part("name").value = recall("name") ?? "";
    part("invitation").onsubmit = (event) => {
      event.preventDefault();
      remember("name", part("name").value);
      this.#send({ type: "sit", name: part("name").value });
    };
  }

  // What the server says.

  async #hear(report) {
    if (report.type === "state") return this.#show(report);
    if (report.type === "welcome") return this.#enter(report);
    this.#trouble = report.text || phrases.reconnecting;
    return this.state && !report.final ? this.#refresh() : chrome.sayAlone(this.#trouble);
  }

  async #enter(welcome) {
    const look = { ...welcome.look, turned: welcome.state.picture.turned };
    if (welcome.round !== this.welcome?.round || welcome.seat !== this.welcome.seat) {
      const next = chrome.element("div", { id: "stage" }), stage = await STAGES[look.kind].create(next, look, this);
      this.stage?.close();
      part("stage").replaceWith(next);
      part("table").style.setProperty("--shape", stage.shape ?? 1);
      [this.stage, this.#remark] = [stage, null];
    }
    [this.welcome, this.#trouble] = [welcome, ""];
    part("title").textContent = look.name;
    chrome.sayAlone("");
    return this.#show(welcome.state);
  }

  async #show(state) {
    const { picture, outcome } = state, isNew = state.number !== this.state?.number;
    const seconds = this.stage.show(picture, state.number);
    if (this.stage.hasSuspense) await sleep(seconds); // the new score would spoil it
    if (isNew || picture.remark[0] || state.offer) {
      [this.#remark, this.stage.refused] = [picture.remark[0] ? picture.remark : null, []];
    }
    this.state = state;
    this.#resigning &&= !outcome;
    if (isNew || state.turns.length) {
      this.rows = this.rows.slice(0, picture.keptRows).concat(picture.rows);
      chrome.showMoves(this.rows);
    }
    this.#refresh();
    if (!picture.moved) return;
    const rest = this.stage.hasSuspense ? 0 : seconds;
    if (!this.stage.hasSuspense) this.speak(picture.played);
    if (picture.endCue) sleep(rest).then(() => sound.play(picture.endCue));
    if (picture.forced && !document.hidden) await sleep(rest + PACE);
  }

  #refresh() {
    const { welcome, state } = this, { picture } = state;
    const question = this.#resigning ? phrases.sure : picture.question;
    const invitation = this.#watching ? "" : picture.invitation;
    const said = [
      this.#trouble && [this.#trouble, "notice"],
      question && [question, "notice"],
      this.#remark,
      invitation && [invitation, "accent"],
      picture.live ? [picture.status[0], "accent"] : picture.status,
    ];
    chrome.say(...said.find(Boolean));
    chrome.showPlayers(picture, this.stage);
    chrome.showClocks(state);
    chrome.showButtons(question ? "answers" : invitation ? "invitation" : "actions", picture);
    part("setup").textContent = [welcome.look.setup, ...picture.details].join(" · ");
    part("sound").ariaPressed = sound.isWanted();
    document.title = `${picture.live || question ? "● " : ""}${welcome.look.name} – Parlour`;
  }
}

chrome.furnish();
chrome.sayAlone(phrases.connecting);
export const table = new Table(location.pathname.split("/").at(-1).toLowerCase().slice(0, 12));
