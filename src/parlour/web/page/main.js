// The guest at a table. It knows no rules: it shows what it is sent, and sends what is pressed.

import { Board } from "./board.js";
import * as chrome from "./chrome.js";
import { Line } from "./line.js";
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
  turns = [];
  #remark = null;
  #trouble = "";
  #watching = false;
  #resigning = false;
  #reports = Promise.resolve();

  constructor(id) {
    this.line = new Line(id, tokenFor(id), (report) => {
      (report.state ?? report).heardAt = performance.now();
      this.#reports = this.#reports.then(() => this.#hear(report)).catch(reportError);
    });
    this.#wire();
    setInterval(() => this.state?.clocks && chrome.showClocks(this.welcome, this.state), 200);
  }

  // What a stage may do.

  ask(request) {
    return this.line.ask({ ...request, number: this.state.number });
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
    const { look } = welcome;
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
    if (isNew || picture.remark || state.offer) {
      [this.#remark, this.stage.refused] = [picture.remark ? [picture.remark, "accent"] : null, []];
    }
    this.state = state;
    this.#resigning &&= !outcome;
    if (isNew || state.turns.length) {
      this.turns.splice(state.kept, Infinity, ...state.turns);
      chrome.showMoves(this.turns);
    }
    this.#refresh();
    if (!picture.moved) return;
    const rest = this.stage.hasSuspense ? 0 : seconds;
    if (!this.stage.hasSuspense) this.speak(picture.said);
    if (outcome) sleep(rest).then(() => sound.play(this.#endCue(outcome.winner)));
    if (picture.forced && !document.hidden) await sleep(rest + PACE);
  }

  #endCue(winner) {
    if (winner === null) return "draw";
    return this.welcome.seat === 1 - winner ? "lose" : "win";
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
      [picture.status, state.outcome || picture.live ? "accent" : ""],
    ];
    chrome.say(...said.find(Boolean));
    chrome.showPlayers(welcome, state, this.stage);
    chrome.showClocks(welcome, state);
    chrome.showButtons(question ? "answers" : invitation ? "invitation" : "actions", welcome.seat, state, picture.hasMoved);
    part("setup").textContent = [welcome.look.setup, ...picture.details].join(" · ");
    part("sound").ariaPressed = sound.isWanted();
    document.title = `${picture.live || question ? "● " : ""}${welcome.look.name} – Parlour`;
  }
}

chrome.furnish();
chrome.sayAlone(phrases.connecting);
export const table = new Table(location.pathname.split("/").at(-1).toLowerCase().slice(0, 12));
