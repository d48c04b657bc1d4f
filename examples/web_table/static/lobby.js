import { $, make, words } from "./dom.js";

export async function showLobby() {
  const games = await (await fetch("/games")).json();
  let game;

  function choose(chosen) {
    game = chosen;
    $("size").replaceChildren(...game.sizes.map((size) => make("option", {}, size)));
    $("size").value = game.players;
    $("options").replaceChildren(...Object.entries(game.fields).map(option));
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

// Returns the control for an option's JSON Schema. Its `read` gives the value that is chosen.
function option([name, field]) {
  const [controls, read] = control(name, field);
  const group = controls.length > 1;
  const title = make("b", {}, field.title);
  const parts = field.type === "boolean" ? [...controls, title] : [title, ...controls];
  const note = make("small", {}, field.description ?? "");
  return make(group ? "div" : "label", { className: "option", read: () => [name, read()] }, ...parts, note);
}

function control(name, field) {
  const list = (values, label, ariaLabel) => make("select", { name, ariaLabel },
    ...values.map((value) => make("option", { value: JSON.stringify(value) }, label(value))));
  if (field.type === "boolean") {
    const box = make("input", { type: "checkbox", name, checked: field.default });
    return [[box], () => box.checked];
  }
  if (field.type === "integer") {
    const { default: value, minimum: min, maximum: max } = field;
    const number = make("input", { type: "number", name, value, min, max, required: true });
    return [[number], () => number.valueAsNumber];
  }
  if (field.uniqueItems) {
    const boxes = field.items.enum.map((value) => make("input", { type: "checkbox", name, value }));
    return [boxes.map((box) => make("label", {}, box, words(box.value))),
      () => boxes.filter((box) => box.checked).map((box) => box.value)];
  }
  if (field.items) {
    const own = make("input", { type: "checkbox", name });
    const slots = Array.from({ length: field.minItems }, (_, index) =>
      list(field.items.enum, (value) => words(value ?? "none"), `${field.title} ${index + 1}`));
    own.onchange = () => slots.forEach((slot) => (slot.hidden = !own.checked));
    own.onchange();
    return [[make("label", {}, own, "Choose them"), ...slots],
      () => (own.checked ? slots.map((slot) => JSON.parse(slot.value)) : null)];
  }
  const choice = list([null, true, false], (v) => (v === null ? "As printed" : v ? "Yes" : "No"), field.title);
  return [[choice], () => JSON.parse(choice.value)];
}

function showSeats() {
  const kept = [...$("people").children];
  const seats = Array.from({ length: Number($("size").value) }, (_, seat) => kept[seat] ??
    make("input", { placeholder: `Bot ${seat}`, maxLength: 30, ariaLabel: `Seat ${seat}` }));
  $("people").replaceChildren(...seats);
}

async function deal(game) {
  const options = Object.fromEntries([...$("options").children].map((each) => each.read()));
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
