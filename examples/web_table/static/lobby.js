// The form for a new table.
import { $, make } from "./dom.js";
import { ask, post } from "./line.js";
import { keepLinks, showLinks } from "./links.js";
import { option } from "./options.js";
import { language, say } from "./words.js";

let games, game;
// What has been filled in, which no change of game, seats or language drops.
// It starts as the last table that this browser dealt or played at.
const last = JSON.parse(localStorage.lastTable ?? "{}");
const names = last.people ?? [];
const chosen = last.game ? { [last.game]: { ...last.options, players: names.length } } : {};

// Returns what to call when the language changes.
export async function showLobby() {
  $("size").onchange = () => {
    chosen[game.name] = options();
    showSeats();
  };
  $("another").onclick = () => showForm(true);
  $("new").onsubmit = (event) => {
    event.preventDefault();
    deal();
  };
  // Enter in a field goes on to the next one. Only the button deals.
  $("new").onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || event.target.tagName !== "INPUT") return;
    event.preventDefault();
    const fields = [...$("new").elements].filter((field) => !field.hidden && field.type !== "radio");
    fields[fields.indexOf(event.target) + 1].focus();
  };
  await showGames();
  $("lobby").hidden = false;
  return showGames;
}

async function showGames() {
  games = await ask(`/games?language=${language}`);
  choose(games.find(({ name }) => name === (game?.name ?? last.game)) ?? games[0]);
  $("games").replaceChildren(...games.map((each) => {
    const radio = make("input", { type: "radio", name: "game", checked: each === game });
    radio.onchange = () => choose(each);
    const range = [...new Set([each.sizes[0], each.sizes.at(-1)])].join("–");
    const match = each.match_games > 1 ? say("matchOf", { games: each.match_games }) : "";
    return make("label", {}, radio, make("b", {}, each.title),
      make("span", {}, say("players", { range })), make("span", {}, match));
  }));
  showLinks(games, $("new").hidden);
}

// The form goes once it is dealt, so that a second tap makes no second table.
function showForm(shown) {
  $("new").hidden = !shown;
  $("another").hidden = shown;
  showLinks(games, !shown);
}

const options = () => Object.fromEntries([...$("options").children].map((each) => [each.option, each.read()]));

function choose(next) {
  if (game) chosen[game.name] = { ...options(), players: Number($("size").value) };
  game = next;
  const kept = { players: game.players, ...chosen[game.name] };
  const wanted = Math.max(kept.players, names.findLastIndex((name) => name?.trim()) + 1);
  $("size").replaceChildren(...game.sizes.map((size) => make("option", {}, size)));
  $("size").value = game.sizes.find((size) => size >= wanted) ?? game.sizes.at(-1);
  $("about").textContent = game.description;
  $("refusal").textContent = "";
  showSeats();
}

function showSeats() {
  const size = Number($("size").value);
  const kept = chosen[game.name] ?? {}, suggested = game.suggested[size];
  $("options").replaceChildren(...Object.entries(game.fields).map(([name, field]) => {
    const usual = field.default === null ? null : suggested[name] ?? field.default;
    return option(name, field, name in kept ? kept[name] : usual, suggested[name]);
  }));
  $("people").replaceChildren(...Array.from({ length: size }, (_, seat) => make("input", {
    value: names[seat] ?? "", placeholder: `Bot ${seat}`, ariaLabel: say("seat", { seat }), autocomplete: "off",
    oninput: ({ target }) => (names[seat] = target.value),
  })));
  const left = names.slice(size).filter((name) => name?.trim());
  $("unseated").textContent = left.length ? say("unseated", { names: left.join(", ") }) : "";
}

async function deal() {
  for (const field of $("new").querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  const number = $("options").querySelector("input:invalid");
  if (number) {
    const { title, minimum = "…", maximum = "…" } = game.fields[number.name];
    return refuse(say("bad_number", { title, minimum, maximum }), [number]);
  }
  const people = [...$("people").children].map((input) => input.value.trim() || null);
  if (!people.some(Boolean) && !confirm(say("onlyBots"))) return;
  const table = { game: game.name, options: options(), people };
  $("deal").disabled = true;
  try {
    const response = await post(`/tables?language=${language}`, table);
    const answer = await response.json();
    if (!response.ok) return explain(answer);
    $("refusal").textContent = "";
    keepLinks(table.game, answer.links);
    localStorage.lastTable = JSON.stringify(table);
    showForm(false);
    scrollTo(0, 0);
  } catch {
    refuse(say("noAnswer"));
  } finally {
    $("deal").disabled = false;
  }
}

function explain({ error, code, seat, most, options: faulty }) {
  if (code === "bad_name") return refuse(say(code, { most }), [$("people").children[seat]]);
  if (code !== "bad_options") return refuse(say(code === "not_saved" ? code : "failed"));
  const titles = new Intl.ListFormat(language).format(faulty.map((name) => game.fields[name].title));
  const fields = [...$("options").children].filter((each) => faulty.includes(each.option));
  refuse(say(code, { titles: titles || say("options"), seats: $("size").value, error }), fields);
}

function refuse(words, fields = []) {
  $("refusal").textContent = words;
  for (const field of fields) field.ariaInvalid = true;
  fields[0]?.scrollIntoView({ block: "center" });
}
