// The dialog in which a player accuses, vouches or claims a role, as text.talk_menu gives it.
import { $, make } from "./dom.js";
import { say } from "./words.js";

let send;

export function setUpStatements(sender) {
  send = sender;
  $("state").onclick = () => send("", say("state"));
}

// With no menu, the statement has been made or refused.
export function showStatements(menu) {
  if (!menu) return $("statement").close();
  if (!$("statement").open) $("statement").showModal();
  $("stating").textContent = menu.question;
  $("statements").replaceChildren(...menu.choices.map(({ label, path }) => make("button", {
    onclick({ detail }) {
      if (detail > 1) return;
      for (const each of $("statements").children) each.disabled = true;
      send(path, label);
    },
  }, label)));
}
