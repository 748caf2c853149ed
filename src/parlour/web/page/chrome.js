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

/** Each card with its player, who sits opposite or near. */
const cards = ({ players }) => players.map((player, place) => [part(place ? "near" : "far"), player]);

export function showPlayers(picture, stage) {
  for (const [card, player] of cards(picture)) {
    const within = (name) => card.querySelector(`.${name}`);
    within("piece").replaceChildren(...(stage.piece?.(player.seat + 1) ?? []));
    within("name").textContent = player.name;
    within("side").textContent = player.role;
    within("score").textContent = player.score;
    card.classList.toggle("active", player.active);
    card.classList.toggle("away", player.away);
  }
}

export function showClocks({ picture, clocks, heardAt }) {
  for (const [card, { seat }] of cards(picture)) {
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

export function showMoves(rows) {
  const list = part("moves"), items = rows.map(({ number, moves }) => {
    const shown = moves.flatMap((move, seat) => (move ? [element("span", { className: `move seat-${seat}` }, move.text)] : []));
    return element("li", {}, element("span", { className: "muted" }, `${number}.`), ...shown);
  });
  items.at(-1)?.lastChild.classList.add("last");
  list.replaceChildren(...(items.length ? items : [element("li", { className: "none muted" }, phrases.noMoves)]));
  list.scrollTo(list.scrollWidth, list.scrollHeight);
}

/** `row` names the buttons that are up: "actions", "answers" or "invitation". */
export function showButtons(row, { buttons, invitation }) {
  for (const id of ["actions", "answers", "invitation"]) part(id).hidden = id !== row;
  part("seat").hidden = !invitation;
  for (const id of ["takeback", "draw", "resign", "rematch"]) {
    Object.assign(part(id), { hidden: !(id in buttons), disabled: !buttons[id] });
  }
}
