// The question and its choices, as text.menu gives them. It knows nothing of any game.
import { $, make } from "./dom.js";
import { language, say } from "./words.js";

let send;
let asked; // What the menus are for, so that a chat line undoes no half-made choice.
let trail = []; // The menus that led to the one that is shown, which is the last.
let queued = []; // The names that are still to be picked again.
let tap; // The last press of a choice: its step and its place on the screen.

export function setUpTurn(sender) {
  send = sender;
  $("back").onclick = () => {
    trail.length = trail.findLastIndex(({ picked }) => !picked);
    draw();
  };
  $("confirm").onclick = (click) => choose(click, { path: trail.at(-1).path }, trail.at(-1).question);
  $("more").onclick = () => $("menus").scrollBy(0, 0.8 * $("menus").clientHeight);
  $("menus").onscroll = offerMore;
  new ResizeObserver(offerMore).observe($("turn"));
}

// A phone shows no scroll bar, so a list that goes on has to say so.
function offerMore() {
  const list = $("menus");
  $("more").hidden = list.scrollHeight - list.scrollTop - list.clientHeight < 12;
}

export function showTurn({ view, menu, pending, game, match, standings, people }) {
  const now = JSON.stringify([game, view.step, menu, pending]);
  if (now === asked) return;
  asked = now;
  queued = [];
  trail = [{ ...menu, step: view.step, note: pending ? say("youChose", { move: pending }) : "" }];
  if (pending) trail[0].choices = [{ label: say("retract"), message: { retract: view.step } }];
  if (view.outcome && view.seat !== null) {
    const label = match.game < match.games ? say("nextGame", { ...match, game: match.game + 1 }) : say("rematch");
    trail[0].choices = [{ label, hint: say("forAll"), message: { rematch: game } }];
  }
  $("problem").textContent = "";
  $("verdict").textContent = view.outcome ? say(verdict(view)) : "";
  $("standings").textContent = view.outcome ? ranking(match, standings, people) : "";
  $("again").hidden = !view.outcome;
  $("turn").classList.toggle("yours", menu.choices.length > 0);
  draw();
  if (tap?.step === view.step - 1 && trail[0].choices.length) keepClear(tap);
  if (pending && tap) tap.step = null;
  // A tap that was on its way when the choices changed is not meant for them.
  $("menus").animate({ opacity: [0.3, 1], pointerEvents: ["none", "none"] }, 300);
}

function verdict({ seat, outcome }) {
  if (outcome.winners.includes(seat)) return "won";
  return outcome.team === null ? "drawn" : seat === null ? "over" : "lost";
}

function ranking({ game, games }, standings, people) {
  if (game === 1 && games === 1) return "";
  const name = ({ seat }) => people[seat] ?? `Bot ${seat}`;
  const points = standings.map((row) => `${name(row)}: ${row.points}`).join(" · ");
  const names = new Intl.ListFormat(language).format(standings.filter(({ rank }) => rank === 1).map(name));
  return `${game === games ? say("matchWon", { names }) : ""} ${say("standings", { game, points })}`;
}

export function showDeeper(menu, path, label) {
  const before = trail.at(-1);
  // A menu that offers the same names again, less the chosen one, is picking several of them.
  const again = menu.choices.length && menu.choices.every(
    (choice) => choice.label !== label && before.choices.some((earlier) => earlier.label === choice.label));
  const picking = before.picked || again;
  trail.push({ ...menu, path, step: before.step, picked: picking && [...(before.picked || []), label] });
  draw();
  if (queued.length) pick(queued.shift());
}

// `entry` is the choice that the server has not answered yet, if there is one.
export function showSending(entry) {
  for (const each of $("turn").querySelectorAll("button")) each.disabled = Boolean(entry || each.unavailable);
  $("sending").textContent = entry ? say("sending", { what: entry.label }) : "";
}

function draw() {
  // While several are picked, the first of their menus stays, so that no name moves.
  const last = trail.at(-1), menu = trail.findLast(({ picked }) => !picked);
  const focused = tap && ($("turn").contains(document.activeElement) || document.activeElement === document.body);
  $("prompt").textContent = menu.question;
  $("back").hidden = menu === trail[0];
  $("menus").replaceChildren(...(menu.needs_text ? [textForm(menu)] : menu.choices.map(button)));
  $("confirm").hidden = !last.picked || last.choices.length > 0;
  $("confirm").textContent = last.picked ? last.question : "";
  // A hint that every choice has is said once.
  const hints = new Set(menu.choices.map(({ hint }) => hint));
  if (hints.size === 1 && menu.choices.length > 1) {
    for (const hint of $("menus").querySelectorAll("small")) hint.remove();
    menu.note = menu.choices[0].hint;
  }
  $("menus").classList.toggle("terse", !menu.needs_text && !$("menus").querySelector("small")
    && menu.choices.every(({ label }) => label.length < 16));
  $("note").textContent = menu.note ?? "";
  if (!last.picked) $("menus").scrollTop = 0;
  offerMore();
  if (focused) ($("menus").querySelector("input") ?? $("prompt")).focus({ preventScroll: true });
}

function button({ label, hint, path, message = { path } }) {
  const element = make("button", {}, make("b", {}, label), ...(hint ? [make("small", {}, hint)] : []));
  const { picked, choices } = trail.at(-1);
  if (picked) {
    element.ariaPressed = picked.includes(label);
    element.disabled = element.unavailable = ![...picked, ...choices.map((each) => each.label)].includes(label);
  }
  element.onclick = (click) => {
    if (picked) return picked.includes(label) ? unpick(label) : pick(label);
    choose(click, message, label);
  };
  return element;
}

function choose({ detail, clientX: x, clientY: y }, message, label) {
  // The second half of a double click might land on the next question's button.
  if (detail > 1) return;
  tap = { step: trail[0].step, x, y };
  send(message, label);
}

function pick(label) {
  const { path } = trail.at(-1).choices.find((choice) => choice.label === label);
  send({ path, preview: true }, label);
}

// Goes back to before a name was picked, and picks the later ones again.
function unpick(label) {
  const { picked } = trail.at(-1);
  queued = picked.slice(picked.indexOf(label) + 1);
  trail.length -= queued.length + 1;
  draw();
  if (queued.length) pick(queued.shift());
}

function textForm({ path, question }) {
  const input = make("input", { maxLength: 4000, required: true, autocomplete: "off", ariaLabel: question });
  const form = make("form", {}, input, make("button", { className: "primary" }, say("send")));
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ path, text: input.value }, input.value);
  };
  return form;
}

// When one move leads straight to the next question, no choice may appear under the finger: one tap
// too many would play it. That cell of the grid is left empty.
function keepClear({ x, y }) {
  const covered = () => document.elementsFromPoint(x, y).some((each) => each.matches("#menus button"));
  for (const fading of $("menus").getAnimations()) fading.finish();
  const gap = make("span", { className: "gap" });
  for (const next of [...$("menus").children, null]) {
    if (!covered()) return;
    $("menus").insertBefore(gap, next);
    offerMore();
  }
}
