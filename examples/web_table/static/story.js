// What has happened, the sheets that share its panel, and the talk that is not yet delivered.
import { $, make, paragraphs } from "./dom.js";
import { say } from "./words.js";

let events = []; // Each with its line.
let chatted = 0; // How many of them were said after the end.
let read; // Under this key, the tab keeps how much of the talk has been opened.
let viewer;

export function setUpStory() {
  for (const tab of $("tabs").children) tab.onclick = () => open(tab.value);
  open("news");
  // The newest lines stay in sight when the choices take more room.
  new ResizeObserver(() => ($("news").scrollTop = $("news").scrollHeight)).observe($("news"));
}

function open(name) {
  $("table").dataset.sheet = name;
  for (const tab of $("tabs").children) {
    tab.ariaPressed = tab.value === name;
    $(tab.value).hidden = tab.value !== name;
  }
  for (const sheet of [$("log"), $("talk")]) sheet.scrollTop = sheet.scrollHeight;
  markUnread();
}

function markUnread() {
  const talk = events.filter(({ type }) => type === "said");
  if (!$("talk").hidden) sessionStorage[read] = talk.length;
  $("unread").textContent = talk.slice(sessionStorage[read]).filter(({ seat }) => seat !== viewer).length || "";
}

export function showStory({ since, view, lines, routine, headings, news, summary, rules, chat, recap, game }) {
  if (since === 0) {
    events = [];
    chatted = 0;
    viewer = view.seat;
    if (read && read !== `read ${game} ${location.hash}`) open("news");
    read = `read ${game} ${location.hash}`;
    for (const sheet of ["log", "news", "talk"]) $(sheet).replaceChildren();
    $("rules").replaceChildren(...paragraphs(rules));
  }
  const fresh = [
    ...view.events.map((event, index) => ({ ...event, line: lines[index], routine: routine[index] })),
    ...chat.slice(chatted).map((said) => ({ ...said, type: "said" })),
  ].map((event, index) => ({ ...event, index: events.length + index }));
  chatted = chat.length;
  events.push(...fresh);
  follow($("log"), () => $("log").append(...fresh.flatMap((event) =>
    [...(event.index in headings ? [make("h3", {}, headings[event.index])] : []), told("p", event)])));
  follow($("talk"), () => $("talk").append(
    ...fresh.filter(({ type }) => type === "said").map((event) => told("p", event))));
  follow($("news"), () => showNews(news));
  $("summary").replaceChildren(...paragraphs(summary));
  if (recap) {
    $("recap").replaceChildren(...paragraphs(recap));
    $("tabs").lastElementChild.hidden = false;
  }
  markUnread();
}

// Sentences run on to save room, in a paragraph for each step, or run of one player's steps.
function showNews(first) {
  const sheet = $("news");
  sheet.dataset.empty = $("talk").dataset.empty = say("noNews");
  // Lines are only added while the news last, so that a screen reader reads each once.
  const news = events.slice(first).filter((event) => !event.routine);
  if (sheet.querySelector("span")?.index !== news[0]?.index) sheet.replaceChildren();
  for (const event of news.slice(sheet.querySelectorAll("span").length)) {
    const { step, seat: by } = event.type === "said" ? { step: NaN } : event;
    const last = sheet.lastChild;
    if (last && (last.step === step || (by !== undefined && last.by === by))) last.step = step;
    else sheet.append(make("p", { step, by }));
    sheet.lastChild.append(told("span", event), " ");
  }
}

const told = (tag, { type, line, index, private: secret }) =>
  make(tag, { index, className: type === "said" ? "talk" : secret ? "private" : "" }, line);

// Keeps the end in sight, unless the reader has scrolled back.
function follow(sheet, change) {
  const following = sheet.scrollHeight - sheet.scrollTop - sheet.clientHeight < 40;
  change();
  if (following) sheet.scrollTop = sheet.scrollHeight;
}

export function showUnsent(entries, refusals) {
  $("unsent").replaceChildren(
    ...refusals.map((words) => make("li", { className: "problem" }, words)),
    ...entries.map(({ label }) => make("li", { className: "sending" }, say("sending", { what: label }))));
}
