// The page of one link. It hands what the server sends to the picture, the turn and the story.
import { $, paragraphs } from "./dom.js";
import { Line } from "./line.js";
import { setUpPicture, showPicture } from "./picture.js";
import { setUpStatements, showStatements } from "./statement.js";
import { setUpStory, showStory, showUnsent } from "./story.js";
import { setUpTurn, showDeeper, showSending, showTurn } from "./turn.js";
import { problem, say } from "./words.js";

const WRONG_LINK = 4404;

let line;
let game; // Its number, so that nothing meant for one game is played in the next.
let refusals = []; // Of talk, until the player says something else.

// Returns what to call when the language changes.
export function showTable(token) {
  let closedWith;
  line = new Line(token, { update, answer, change, refused: (code) => refused((closedWith = code)) });
  setUpPicture();
  setUpStory();
  setUpTurn((message, label) => {
    $("problem").textContent = "";
    line.send({ ...message, game }, label);
  });
  setUpStatements((statement, label) => {
    refusals = [];
    line.send({ statement, game }, label);
  });
  $("chat").onsubmit = (event) => {
    event.preventDefault();
    const words = $("words").value;
    if (!words.trim()) return;
    $("words").value = "";
    refusals = [];
    line.send({ say: words }, words);
  };
  change();
  return () => (closedWith ? refused(closedWith) : line.connect());
}

function update(frame) {
  const { view, people } = frame;
  game = frame.game;
  $("again").onclick = () => {
    localStorage.lastTable = JSON.stringify({ game: view.game.name, options: view.game, people });
  };
  $("table").hidden = false;
  Object.assign($("table").dataset, { game, step: view.step });
  document.title = `${frame.menu.choices.length ? `${say("yourMove")} · ` : ""}Hidden roles`;
  if (frame.names) $("who").textContent = frame.names[view.seat] ?? "";
  // At the end, the summary's list of seats says who was who.
  const seats = frame.summary.match(/^- .*/gm).join("\n");
  $("you").replaceChildren(...paragraphs(view.outcome ? seats : frame.briefing));
  $("chat").hidden = view.seat === null;
  $("state").hidden = !view.may_speak;
  $("say").disabled = !view.may_speak && !view.outcome;
  $("words").placeholder = say($("say").disabled ? "may_not_speak" : "typeHere");
  showStory(frame);
  showTurn(frame);
  showPicture(frame.picture);
}

function answer(frame, { message, label }) {
  if ("statement" in message) showStatements(frame.menu);
  else if (frame.menu) showDeeper(frame.menu, message.path, label);
  if (frame.type !== "error") return;
  const words = `${say("notSent", { what: label })} ${problem(frame.code)}`;
  if (!isTalk({ message })) $("problem").textContent = words;
  else {
    refusals.push(words);
    $("words").value ||= message.say ?? "";
  }
}

const isTalk = ({ message }) => "say" in message || "statement" in message;

function change() {
  $("connection").textContent = line.status === "open" ? "" : say(`line_${line.status}`);
  showSending(line.outbox.find((entry) => !isTalk(entry)));
  showUnsent(line.outbox.filter(isTalk), refusals);
}

function refused(code) {
  const reason = code === WRONG_LINK ? "wrongLink" : "unreadable";
  $("why").textContent = say(reason);
  $("advice").textContent = say(`${reason}Advice`);
  $("connection").textContent = "";
  $("table").hidden = true;
  $("refused").hidden = false;
}
