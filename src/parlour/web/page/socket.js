// A connection to a table that mends itself. See docs/network.md for the messages.

export const VERSION = 1;
const PING_SECONDS = 10, PATIENCE_SECONDS = 8, FIRST_RETRY = 0.1, LAST_RETRY = 5;

export class Socket {
  #socket = null;
  #welcomed = false;
  #ended = false;
  #unanswered = [];
  #retry = FIRST_RETRY;
  #timer = 0;
  #overdue = 0;

  /** `hear` gets each welcome, state and final error, and {type: "lost"}. */
  constructor(table, token, hear) {
    this.hello = { type: "join", version: VERSION, table, token, drawn: true };
    this.hear = hear;
    this.#connect();
    setInterval(() => this.#ping(), PING_SECONDS * 1000);
    // A phone that wakes up may have a dead connection that looks alive.
    const wake = () => (this.#socket ? this.#ping() : this.#connect());
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /** Resolves to the request's `ack` or `error`, however often it has to be sent. */
  ask(request) {
    return new Promise((resolve) => {
      this.#unanswered.push({ request, resolve });
      if (this.#welcomed) this.#write(request);
    });
  }

  #connect() {
    clearTimeout(this.#timer);
    if (this.#ended) return;
    const address = new URL("../socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => this.#write(this.hello);
    socket.onmessage = (event) => this.#read(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#expect();
  }

  #write(message) {
    this.#socket.send(JSON.stringify(message));
    this.#expect();
  }

  #expect() {
    this.#overdue ||= setTimeout(() => this.#lose(), PATIENCE_SECONDS * 1000);
  }

  #ping() {
    if (this.#welcomed) this.#write({ type: "ping" });
  }

  #hangUp() {
    clearTimeout(this.#overdue);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#welcomed, this.#overdue] = [null, false, 0];
  }

  #lose() {
    this.#hangUp();
    this.hear({ type: "lost" });
    this.#timer = setTimeout(() => this.#connect(), this.#retry * (500 + 500 * Math.random()));
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
  }

  #read(report) {
    clearTimeout(this.#overdue);
    this.#overdue = 0;
    if (report.final) {
      this.#ended = true;
      this.#hangUp();
      this.hear(report);
    } else if (report.type === "error" && (!this.#welcomed || report.code === "idle")) {
      this.#lose();
      this.hear({ type: "lost", text: report.code === "idle" ? "" : report.text });
    } else if (report.type === "ack" || report.type === "error") {
      this.#unanswered.shift()?.resolve(report);
    } else if (report.type !== "pong") {
      if (!this.#welcomed) this.#unanswered.forEach(({ request }) => this.#write(request));
      [this.#welcomed, this.#retry] = [true, FIRST_RETRY];
      this.hear(report);
    }
  }
}
