// Everything around the stage: the players, the moves, the status and the buttons. Text is only ever text.

import phrases from "./phrases.js";

const SHORT_OF_TIME = 20;

export const part = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function furnish() {
  for (const each of document.querySelectorAll("[data-text]")) each.textContent = phrases[each.dataset.text];
  for (const each of document.querySelectorAll("[data-label]")) each.ariaLabel = phrases[each.dataset.label];
  part("name").placeholder = phrases.name;
  for (const id of ["far", "near"]) part(id).append(part("player").content.cloneNode(true));
}

/** One sentence in place of the whole table, or the table again for "". */
export function sayAlone(text) {
  part("alone").textContent = text;
  [part("alone").hidden, part("table").hidden] = [!text, Boolean(text)];
}

export function say(text, kind = "") {
  if (part("status").textContent !== text) part("status").textContent = text;
  part("status").className = kind;
}

/** A player sits nearest their own pieces, and a watcher behind those at the bottom. */
function cards({ seat, look }) {
  const near = seat ?? look.bottom ?? 0;
  return [[part("near"), near], [part("far"), 1 - near]];
}

export function showPlayers(welcome, state, stage) {
  const { picture, outcome } = state;
  for (const [card, seat] of cards(welcome)) {
    const player = state.players[seat], within = (name) => card.querySelector(`.${name}`);
    const note = seat === welcome.seat ? phrases.you : player && !player.present ? phrases.away : "";
    within("piece").replaceChildren(...(stage.piece?.(seat + 1) ?? []));
    within("name").textContent = picture.names[seat];
    within("side").textContent = [welcome.look.sides[seat], note].filter(Boolean).join(" · ");
    within("score").textContent = picture.scores[seat] ?? "";
    card.classList.toggle("active", outcome ? outcome.winner === seat : state.to_move.includes(seat));
    card.classList.toggle("away", !player?.present);
  }
}

export function showClocks(welcome, { clocks, heardAt }) {
  for (const [card, seat] of cards(welcome)) {
    const clock = card.querySelector(".clock");
    if (!clocks) continue;
    const used = clocks.running.includes(seat) ? (performance.now() - heardAt) / 1000 : 0;
    const left = Math.ceil(Math.max(0, clocks.left[seat] - used));
    const hours = Math.floor(left / 3600), twoDigits = (number) => `${number}`.padStart(2, "0");
    const minutes = Math.floor(left / 60) % 60;
    clock.textContent = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(left % 60)}`;
    clock.classList.toggle("short", left < SHORT_OF_TIME);
  }
}

export function showMoves(turns) {
  const rows = [], list = part("moves");
  let lastSeat = 1;
  for (const { seat, move } of turns.flatMap((turn) => turn.played ?? [])) {
    if (seat <= lastSeat) rows.push(element("li", {}, element("span", { className: "muted" }, `${rows.length + 1}.`)));
    rows.at(-1).append(element("span", { className: `move seat-${seat}` }, move));
    lastSeat = seat;
  }
  rows.at(-1)?.lastChild.classList.add("last");
  list.replaceChildren(...(rows.length ? rows : [element("li", { className: "none muted" }, phrases.noMoves)]));
  list.scrollTo(list.scrollWidth, list.scrollHeight);
}

/** `row` names the buttons that are up: "actions", "answers" or "invitation". */
export function showButtons(row, seat, state, hasMoved) {
  for (const id of ["actions", "answers", "invitation"]) part(id).hidden = id !== row;
  const playing = seat !== null && !state.outcome, mayOffer = !state.offer && !state.players.includes(null);
  const buttons = {
    seat: [Boolean(state.picture.invitation), true],
    takeback: [playing, mayOffer && hasMoved],
    draw: [playing, mayOffer],
    resign: [playing, true],
    rematch: [seat !== null && !playing, mayOffer],
  };
  for (const [id, [shown, enabled]] of Object.entries(buttons)) Object.assign(part(id), { hidden: !shown, disabled: !enabled });
}
