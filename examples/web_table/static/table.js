import { $, make } from "./dom.js";
import { menu } from "./menus.js";

const WRONG_LINK = 4404;

let socket;
let names;
let view;
let offered; // The step and the menus on the page, so that a chat line undoes no half-made pick.
let unsent = ""; // The last message, until the server has shown it.

export function showTable(token) {
  $("chat").onsubmit = (event) => {
    event.preventDefault();
    if (!$("words").value.trim()) return;
    unsent = $("words").value;
    $("words").value = "";
    send({ say: unsent });
  };
  // On a phone, a tap switches between the whole table and its full size.
  $("picture").onclick = () => $("picture").classList.toggle("zoomed");
  connect(token);
}

function connect(token) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.onopen = () => socket.send(token);
  socket.onmessage = (message) => {
    const frame = JSON.parse(message.data);
    if (frame.type === "update") update(frame);
    else refuse(frame);
  };
  socket.onclose = ({ code }) => {
    if (code === WRONG_LINK) {
      $("table").hidden = true;
      $("refused").hidden = false;
      $("connection").textContent = "";
      return;
    }
    $("connection").textContent = "Reconnecting…";
    $("menus").disabled = $("say").disabled = true;
    offered = undefined;
    restoreWords();
    setTimeout(() => connect(token), 1000);
  };
}

function send(message) {
  $("problem").textContent = "";
  socket.send(JSON.stringify(message));
}

function restoreWords() {
  $("words").value ||= unsent;
  unsent = "";
}

function refuse({ message }) {
  $("problem").textContent = message;
  $("menus").disabled = false;
  restoreWords();
}

function update(frame) {
  view = frame.view;
  if (frame.since === 0) {
    names = frame.names;
    $("rules").textContent = frame.rules;
    $("log").replaceChildren();
    $("connection").textContent = "";
    $("table").hidden = false;
  }
  // The one piece of markup from the server: svg.render escapes the names in it.
  $("picture").innerHTML = frame.picture;
  $("prompt").textContent = heading(frame);
  $("turn").classList.toggle("yours", frame.menus.length > 0);
  document.title = `${frame.menus.length ? "Your move · " : ""}Hidden roles`;
  showMenus(frame);
  showLines(frame);
  $("chat").hidden = view.seat === null;
  $("say").disabled = !view.may_speak;
  $("words").placeholder = view.may_speak ? "Talk to the table" : "You may not talk now";
  $("table").dataset.step = view.step;
}

function heading({ menus, pending }) {
  const list = (seats) => new Intl.ListFormat("en-GB").format(seats.map((seat) => names[seat]));
  if (view.outcome) {
    const { winners } = view.outcome;
    return winners.length ? `Game over. Won by ${list(winners)}` : "Game over. It is a draw";
  }
  if (menus.length) return "Your move";
  return `${pending ? `You chose: ${pending}. ` : ""}Waiting for ${list(view.to_act)}`;
}

function showMenus({ menus }) {
  const { step } = view;
  if (offered === `${step} ${menus.length}`) return;
  offered = `${step} ${menus.length}`;
  $("problem").textContent = "";
  $("menus").disabled = false;
  $("menus").replaceChildren(...menus.map((each) => menu(each, names, (move) => {
    $("menus").disabled = true;
    send({ move, step });
  })));
}

function showLines({ lines }) {
  const log = $("log");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  view.events.forEach((event, index) => {
    const talk = event.type === "said";
    if (talk && event.seat === view.seat && event.text === unsent) unsent = "";
    log.append(make("li", { className: talk ? "talk" : event.private ? "private" : "" }, lines[index]));
  });
  if (following) log.scrollTop = log.scrollHeight;
}
