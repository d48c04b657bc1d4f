import { $, make } from "./dom.js";
import { ask } from "./line.js";
import { showLobby } from "./lobby.js";
import { showTable } from "./table.js";
import { language, say, setLanguage } from "./words.js";

const offered = await ask("/languages");
const wanted = [localStorage.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
setLanguage(wanted.find((code) => offered.includes(code)) ?? offered[0]);
$("language").append(...offered.map((code) => make("option",
  { value: code, selected: code === language }, new Intl.DisplayNames(code, { type: "language" }).of(code))));

// The token follows the "#", which browsers send to no server and put in no Referer.
const token = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());
const translate = token ? showTable(token) : await showLobby();
$("language").onchange = () => {
  setLanguage((localStorage.language = $("language").value));
  translate();
};
