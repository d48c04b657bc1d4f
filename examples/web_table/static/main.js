import { showLobby } from "./lobby.js";
import { showTable } from "./table.js";

// The token follows the "#", which browsers send to no server and put in no Referer.
const token = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());
if (token) showTable(token);
else showLobby();
