// The links of every table that this browser has dealt. The server cannot give them out again.
import { $, make } from "./dom.js";
import { post } from "./line.js";
import { language, say } from "./words.js";

const saved = () => JSON.parse(localStorage.tables ?? "[]");

export function keepLinks(game, links) {
  localStorage.tables = JSON.stringify([{ game, links, dealt: Date.now() }, ...saved()]);
}

// Only a table that has just been dealt shows its links unasked.
export function showLinks(games, justDealt = false) {
  $("invitations").hidden = !saved().length;
  $("links").replaceChildren(...saved().map(({ game, links, dealt }, index) => {
    const title = games.find(({ name }) => name === game)?.title ?? game;
    const when = new Date(dealt).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const forget = make("button", {}, say("forget"));
    forget.onclick = () => {
      if (!confirm(say("reallyForget"))) return;
      localStorage.tables = JSON.stringify(saved().filter((each) => each.links[0].token !== links[0].token));
      showLinks(games);
    };
    const result = make("p");
    post(`/result?language=${language}`, links[0].token)
      .then(async (response) => (result.textContent = response.ok ? await response.json() : ""), () => {});
    return make("details", { open: justDealt && index === 0 },
      make("summary", {}, make("b", {}, title), ` ${when}`, result), make("ul", {}, ...links.map(row)), forget);
  }));
}

function row({ name, token }) {
  const href = `${location.origin}/#${token}`;
  const who = name ?? say("spectators");
  const field = make("input", { value: href, readOnly: true, ariaLabel: say("linkFor", { who }) });
  const copy = make("button", {}, say("copy"));
  copy.onclick = async () => {
    field.select();
    if (!navigator.clipboard) return; // Only HTTPS and this machine have one.
    await navigator.clipboard.writeText(href);
    copy.textContent = say("copied");
  };
  return make("li", {}, make("b", {}, who), field, copy, make("a", { href, target: "_blank" }, say("open")));
}
