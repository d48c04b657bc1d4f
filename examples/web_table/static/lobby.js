import { $, make, words } from "./dom.js";

export async function showLobby() {
  const games = await (await fetch("/games")).json();
  let game;

  function choose(chosen) {
    game = chosen;
    $("size").replaceChildren(...game.sizes.map((size) => make("option", {}, size)));
    $("size").value = game.players;
    $("options").replaceChildren(...Object.entries(game.options).map(option));
    showSeats();
  }

  $("games").append(...games.map((each, index) => {
    const radio = make("input", { type: "radio", name: "game", checked: index === 0 });
    radio.onchange = () => choose(each);
    const sizes = [...new Set([each.sizes[0], each.sizes.at(-1)])].join(" to ");
    return make("label", {}, radio, make("b", {}, each.title), make("span", {}, `${sizes} players`));
  }));
  $("size").onchange = showSeats;
  $("new").onsubmit = (event) => {
    event.preventDefault();
    deal(game);
  };
  choose(games[0]);
  $("lobby").hidden = false;
  showLinks();
}

function option([name, value]) {
  if (typeof value === "boolean") {
    const box = make("input", { type: "checkbox", name, checked: value });
    return make("label", { className: "option" }, box, words(name));
  }
  const number = make("input", { type: "number", name, value, required: true });
  return make("label", { className: "option" }, words(name), number);
}

function showSeats() {
  const kept = [...$("people").children];
  const seats = Array.from({ length: Number($("size").value) }, (_, seat) => kept[seat] ??
    make("input", { placeholder: `Bot ${seat}`, maxLength: 30, ariaLabel: `Seat ${seat}` }));
  $("people").replaceChildren(...seats);
}

async function deal(game) {
  const options = Object.fromEntries([...$("options").querySelectorAll("input")].map(
    (input) => [input.name, input.type === "checkbox" ? input.checked : input.valueAsNumber]));
  const people = [...$("people").children].map((input) => input.value || null);
  $("deal").disabled = true;
  try {
    const response = await fetch("/tables", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ game: game.name, options, people }),
    });
    const answer = await response.json();
    $("refusal").textContent = answer.error ?? "";
    if (response.ok) {
      sessionStorage.links = JSON.stringify(answer.links);
      showLinks();
      scrollTo(0, 0);
    }
  } catch {
    $("refusal").textContent = "The server does not answer.";
  }
  $("deal").disabled = false;
}

function showLinks() {
  if (!sessionStorage.links) return;
  $("links").replaceChildren(...JSON.parse(sessionStorage.links).map(({ name, token }) => {
    const href = `${location.origin}/#${token}`;
    const who = name ?? "Spectators";
    const field = make("input", { value: href, readOnly: true, ariaLabel: `Link for ${who}` });
    const copy = make("button", {}, "Copy");
    copy.onclick = async () => {
      field.select();
      if (!navigator.clipboard) return; // Only HTTPS and this machine have one.
      await navigator.clipboard.writeText(href);
      copy.textContent = "Copied";
    };
    const open = make("a", { href, target: "_blank" }, "Open");
    return make("li", {}, make("b", {}, who), field, copy, open);
  }));
  $("invitations").hidden = false;
}
