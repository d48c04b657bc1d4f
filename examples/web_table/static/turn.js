// The question and its choices, as text.menu gives them. It knows nothing of any game.
import { $, make } from "./dom.js";
import { say } from "./words.js";

let send;
let asked; // What the menus are for, so that a chat line undoes no half-made choice.
let trail = []; // The menus that led to the one that is shown, which is the last.
let tap; // The last press of a choice: its step, its label and its place on the screen.

export function setUpTurn(sender) {
  send = sender;
  $("back").onclick = () => {
    trail.pop();
    draw();
  };
  $("more").onclick = () => $("menus").scrollBy({ top: 0.8 * $("menus").clientHeight, behavior: "smooth" });
  $("menus").onscroll = offerMore;
  new ResizeObserver(offerMore).observe($("turn"));
}

// A phone shows no scroll bar, so a list that goes on has to say so.
function offerMore() {
  const list = $("menus");
  $("more").hidden = list.scrollHeight - list.scrollTop - list.clientHeight < 12;
}

export function showTurn({ view, menu, pending }) {
  const now = JSON.stringify([view.step, menu, pending]);
  if (now === asked) return;
  asked = now;
  trail = [{ ...menu, step: view.step }];
  $("problem").textContent = "";
  $("verdict").textContent = view.outcome ? say(verdict(view)) : "";
  $("again").hidden = !view.outcome;
  $("turn").classList.toggle("yours", menu.choices.length > 0);
  trail[0].note = pending ? say("youChose", { move: pending }) : "";
  draw();
  if (tap?.step === view.step - 1) keepClear(tap);
  // A tap that was on its way when the choices changed is not meant for them.
  $("menus").animate({ opacity: [0.3, 1], pointerEvents: ["none", "none"] }, 300);
}

function verdict({ seat, outcome }) {
  if (outcome.winners.includes(seat)) return "won";
  return outcome.team === null ? "drawn" : seat === null ? "over" : "lost";
}

export function showDeeper(menu, path) {
  trail.push({ ...menu, path, step: trail[0].step });
  draw();
}

// `entry` is the choice that the server has not answered yet, if there is one.
export function showSending(entry) {
  $("menus").disabled = $("back").disabled = Boolean(entry);
  $("sending").textContent = entry ? say("sending", { what: entry.label }) : "";
}

function draw() {
  const menu = trail.at(-1);
  const focused = tap && ($("turn").contains(document.activeElement) || document.activeElement === document.body);
  $("prompt").textContent = menu.question;
  $("back").hidden = trail.length === 1;
  $("menus").replaceChildren(...(menu.needs_text ? [textForm(menu)] : menu.choices.map(button)));
  // A hint that every choice has is said once.
  const hints = new Set(menu.choices.map(({ hint }) => hint));
  if (hints.size === 1 && menu.choices.length > 1) {
    for (const hint of $("menus").querySelectorAll("small")) hint.remove();
    menu.note = menu.choices[0].hint;
  }
  $("menus").classList.toggle("terse", !menu.needs_text && !$("menus").querySelector("small")
    && menu.choices.every(({ label }) => label.length < 16));
  $("note").textContent = menu.note ?? "";
  $("menus").scrollTop = 0;
  offerMore();
  if (focused) ($("menus").querySelector("input") ?? $("prompt")).focus({ preventScroll: true });
}

function button({ label, hint, path }) {
  const element = make("button", {}, make("b", {}, label), ...(hint ? [make("small", {}, hint)] : []));
  element.onclick = ({ detail, clientX: x, clientY: y }) => {
    // The second half of a double click might land on the next question's button.
    if (detail > 1) return;
    tap = { step: trail[0].step, label, x, y };
    send({ path }, label);
  };
  return element;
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
// too many would play it. That cell of the grid says what was just played instead.
function keepClear({ label, x, y }) {
  const covered = () => document.elementsFromPoint(x, y).some((each) => each.matches("#menus button"));
  for (const fading of $("menus").getAnimations()) fading.finish();
  const played = make("span", { className: "played" }, `✓ ${label}`);
  for (const next of [...$("menus").children, null]) {
    if (!covered()) return;
    $("menus").insertBefore(played, next);
    offerMore();
  }
}
