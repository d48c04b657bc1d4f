// The form for a new table.
import { $, make } from "./dom.js";
import { ask } from "./line.js";
import { keepLinks, showLinks } from "./links.js";
import { option } from "./options.js";
import { language, say } from "./words.js";

let games, game;
// What has been filled in, which no change of game, seats or language drops.
const names = [];
const chosen = {};

// Returns what to call when the language changes.
export async function showLobby() {
  $("size").onchange = showSeats;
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
  choose(games.find(({ name }) => name === game?.name) ?? games[0]);
  $("games").replaceChildren(...games.map((each) => {
    const radio = make("input", { type: "radio", name: "game", checked: each === game });
    radio.onchange = () => choose(each);
    const range = [...new Set([each.sizes[0], each.sizes.at(-1)])].join("–");
    return make("label", {}, radio, make("b", {}, each.title), make("span", {}, say("players", { range })));
  }));
  showLinks(games);
}

const options = () => Object.fromEntries([...$("options").children].map((each) => [each.option, each.read()]));

function choose(next) {
  if (game) chosen[game.name] = { ...options(), players: Number($("size").value) };
  game = next;
  const kept = { players: game.players, ...chosen[game.name] };
  const wanted = Math.max(kept.players, names.findLastIndex((name) => name?.trim()) + 1);
  $("size").replaceChildren(...game.sizes.map((size) => make("option", {}, size)));
  $("size").value = game.sizes.find((size) => size >= wanted) ?? game.sizes.at(-1);
  $("options").replaceChildren(...Object.entries(game.fields).map(
    ([name, field]) => option(name, field, name in kept ? kept[name] : field.default)));
  $("refusal").textContent = "";
  showSeats();
}

function showSeats() {
  const size = Number($("size").value);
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
  const { name } = game;
  const people = [...$("people").children].map((input) => input.value || null);
  $("deal").disabled = true;
  try {
    const response = await fetch("/tables", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ game: name, options: options(), people }),
      signal: AbortSignal.timeout(15000),
    });
    const answer = await response.json();
    if (!response.ok) return explain(answer);
    $("refusal").textContent = "";
    keepLinks(name, answer.links);
    showLinks(games);
    scrollTo(0, 0);
  } catch {
    refuse(say("noAnswer"));
  } finally {
    $("deal").disabled = false;
  }
}

function explain({ code, seat, most, options: faulty }) {
  if (code === "bad_name") return refuse(say(code, { most }), [$("people").children[seat]]);
  if (code !== "bad_options") return refuse(say(code === "not_saved" ? code : "failed"));
  const titles = new Intl.ListFormat(language).format(faulty.map((name) => game.fields[name].title));
  const fields = [...$("options").children].filter((each) => faulty.includes(each.option));
  refuse(say(code, { titles: titles || say("options"), seats: $("size").value }), fields);
}

function refuse(words, fields = []) {
  $("refusal").textContent = words;
  for (const field of fields) field.ariaInvalid = true;
  fields[0]?.scrollIntoView({ block: "center" });
}
