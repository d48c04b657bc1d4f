// Turns the legal moves of one type into controls. It knows kinds of field, but no game.
import { make, words } from "./dom.js";

const FEW = 3;

export function menu({ type, fields, moves }, names, play) {
  const kinds = Object.values(fields);
  const plain = !kinds.includes("seats") && !kinds.includes("text");

  function sender(label, data, className = "") {
    const button = make("button", { className: `send ${className}` }, label);
    // The second half of a double click might land on the next step's button, so it is dropped.
    button.onclick = (event) => event.detail > 1 || play(data());
    return button;
  }

  function label(kind, value) {
    if (value === null) return "Nobody";
    return kind === "value" ? words(value) : names[value];
  }

  if (plain && moves.length <= FEW) {
    return row(...moves.map((move) => sender(move.label, () => move.data, "primary")));
  }
  const group = make("div", { className: "menu" }, make("h3", {}, words(type)));
  if (plain && kinds.length === 1) {
    const [[name, kind]] = Object.entries(fields);
    group.append(row(...moves.map((move) =>
      Object.assign(sender(label(kind, move.data[name]), () => move.data), { title: move.label }))));
    return group;
  }

  // Field by field. `picked` holds the values chosen for each: one, or a whole team.
  const picked = {};
  const typed = {};
  const chips = [];
  const values = (move, name) => [move.data[name]].flat();
  const fitting = (but) => moves.filter((move) => Object.entries(picked).every(
    ([name, chosen]) => name === but || [...chosen].every((v) => values(move, name).includes(v))));
  const finished = () => fitting().find((move) => Object.entries(picked).every(
    ([name, chosen]) => chosen.size === values(move, name).length));
  const confirm = sender("", () => ({ ...finished().data, ...typed }), "primary");

  function refresh() {
    for (const { chip, name, value, team } of chips) {
      chip.ariaPressed = picked[name].has(value);
      chip.disabled = !fitting(team ? null : name).some((m) => values(m, name).includes(value));
    }
    const missing = Object.entries(picked).reduce(
      (sum, [name, chosen]) => sum + values(fitting()[0], name).length - chosen.size, 0);
    confirm.disabled = !finished();
    confirm.textContent = finished()?.label ?? `Pick ${missing} more`;
  }

  for (const [name, kind] of Object.entries(fields)) {
    if (kind === "text") {
      const input = make("input", { maxLength: 4000, placeholder: words(name), ariaLabel: name });
      input.oninput = () => (typed[name] = input.value);
      group.append(row(input));
      continue;
    }
    const offered = [...new Set(moves.flatMap((move) => values(move, name)))];
    if (kind !== "value") offered.sort((one, other) => one - other);
    const chosen = (picked[name] = new Set(offered.length === 1 ? offered : []));
    const team = kind === "seats";
    group.append(row(...offered.map((value) => {
      const chip = make("button", { className: "pick" }, label(kind, value));
      chip.onclick = () => {
        if (!chosen.delete(value)) {
          if (!team) chosen.clear();
          chosen.add(value);
        }
        refresh();
      };
      chips.push({ chip, name, value, team });
      return chip;
    })));
  }
  group.append(row(confirm));
  refresh();
  return group;
}

const row = (...children) => make("div", { className: "row" }, ...children);
