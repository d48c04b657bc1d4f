// The page's own words. All that is about a game comes from the library, in the same language.
// The German and the Spanish are model-translated.
const CODES = ["en", "de", "es"];
const WORDS = {
  language: ["Language", "Sprache", "Idioma"],

  // The lobby.
  setTable: ["Set a table", "Neuer Tisch", "Prepara una mesa"],
  game: ["Game", "Spiel", "Juego"],
  players: ["{range} players", "{range} Personen", "{range} jugadores"],
  matchOf: ["A match of {games} games", "Ein Match aus {games} Partien", "Un torneo de {games} partidas"],
  whoPlays: ["Who plays", "Wer spielt mit", "Quién juega"],
  seats: ["Seats", "Plätze", "Asientos"],
  seat: ["Seat {seat}", "Platz {seat}", "Asiento {seat}"],
  typeNames: [
    "Type a name for each person, yourself too. Bots take the other seats.",
    "Gib für jede Person einen Namen ein, auch für dich. Bots besetzen die übrigen Plätze.",
    "Escribe el nombre de cada persona, también el tuyo. Los bots ocupan los demás asientos.",
  ],
  unseated: ["There is no seat for {names}.", "Kein Platz für {names}.", "No hay asiento para {names}."],
  options: ["Options", "Optionen", "Opciones"],
  chooseThem: ["Choose them", "Selbst wählen", "Personalizar"],
  asPrinted: ["As printed", "Laut Anleitung", "Según el reglamento"],
  none: ["None", "Keine", "Ninguno"],
  yes: ["Yes", "Ja", "Sí"],
  no: ["No", "Nein", "No"],
  deal: ["Deal", "Austeilen", "Repartir"],
  onlyBots: [
    "You have typed no name. Deal a table of bots, just to watch?",
    "Du hast keinen Namen eingegeben. Nur für Bots austeilen und zuschauen?",
    "No has escrito ningún nombre. ¿Repartir solo a bots y mirar?",
  ],
  dealt: ["Your tables", "Deine Tische", "Tus mesas"],
  sendLinks: [
    "Open your own link, and send each player theirs: a link shows that seat's secrets. Only this browser keeps them.",
    "Öffne deinen Link und schick den anderen ihren: Jeder Link zeigt die Geheimnisse seines Platzes. Nur dieser Browser speichert die Links.",
    "Abre tu enlace y envía a cada persona el suyo: un enlace muestra los secretos de su asiento. Solo este navegador los guarda.",
  ],
  spectators: ["Spectators", "Publikum", "Espectadores"],
  linkFor: ["Link for {who}", "Link für {who}", "Enlace para {who}"],
  copy: ["Copy", "Kopieren", "Copiar"],
  copied: ["Copied", "Kopiert", "Copiado"],
  open: ["Open", "Öffnen", "Abrir"],
  forget: ["Forget these links", "Diese Links löschen", "Borrar estos enlaces"],
  reallyForget: [
    "These links cannot be looked up again. Forget them?",
    "Diese Links lassen sich nicht wieder abrufen. Trotzdem löschen?",
    "Estos enlaces no se podrán recuperar. ¿Borrarlos de todos modos?",
  ],

  // The table.
  yourMove: ["Your move", "Du bist dran", "Te toca"],
  briefing: ["Your role and hand", "Deine Rolle und Hand", "Tu rol y tu mano"],
  whole: ["Whole table", "Ganzer Tisch", "Toda la mesa"],
  zoom: ["Zoom in", "Vergrößern", "Ampliar"],
  close: ["Back to the play", "Zurück zum Spiel", "Volver al juego"],
  news: ["News", "Neues", "Nuevo"],
  noNews: ["Nothing yet.", "Noch nichts.", "Nada todavía."],
  talk: ["Talk", "Chat", "Chat"],
  log: ["History", "Verlauf", "Historial"],
  summary: ["Players", "Stand", "Estado"],
  rules: ["Rules", "Regeln", "Reglas"],
  recap: ["Recap", "Rückblick", "Repaso"],
  more: ["More choices ▾", "Mehr anzeigen ▾", "Más opciones ▾"],
  back: ["‹ Back", "‹ Zurück", "‹ Atrás"],
  message: ["Message", "Nachricht", "Mensaje"],
  typeHere: ["Talk to the table", "Sag etwas in die Runde", "Di algo a los demás"],
  say: ["Say", "Sagen", "Decir"],
  state: ["Declare…", "Erklären…", "Declarar…"],
  cancel: ["Cancel", "Abbrechen", "Cancelar"],
  send: ["Send", "Senden", "Enviar"],
  sending: ["Sending: {what}", "Wird gesendet: {what}", "Enviando: {what}"],
  youChose: ["You chose: {move}.", "Deine Wahl: {move}.", "Elegiste: {move}."],
  retract: ["Change my choice", "Wahl ändern", "Cambiar mi elección"],
  won: ["You won!", "Du hast gewonnen!", "¡Ganaste!"],
  lost: ["You lost", "Du hast verloren", "Perdiste"],
  drawn: ["It is a draw", "Unentschieden", "Empate"],
  over: ["Game over", "Das Spiel ist aus", "Fin de la partida"],
  standings: ["Points after game {game} – {points}", "Punkte nach Partie {game} – {points}", "Puntos tras la partida {game} – {points}"],
  matchWon: ["The match goes to {names}.", "Das Match geht an {names}.", "El torneo es para {names}."],
  rematch: ["Rematch", "Revanche", "Revancha"],
  nextGame: ["Deal game {game} of {games}", "Partie {game} von {games} austeilen", "Repartir la partida {game} de {games}"],
  forAll: ["Takes everyone along.", "Alle kommen mit.", "Incluye a toda la mesa."],
  newTable: ["Set a new table", "Neuen Tisch anlegen", "Preparar otra mesa"],

  // What goes wrong. A key with an underscore is the server's code for it.
  line_connecting: ["Connecting…", "Verbinde…", "Conectando…"],
  line_lost: ["Reconnecting…", "Verbinde neu…", "Reconectando…"],
  line_busy: ["Server busy, retrying…", "Server ausgelastet…", "Servidor ocupado…"],
  notSent: ["Not sent: “{what}”.", "Nicht gesendet: „{what}“.", "No se envió: «{what}»."],
  stale_step: ["The game had moved on.", "Das Spiel war schon weiter.", "La partida ya había avanzado."],
  not_pending: ["There was no choice to take back.", "Es gab keine Wahl zurückzunehmen.", "No había elección que retirar."],
  game_over: ["The game is over.", "Das Spiel ist aus.", "La partida terminó."],
  may_not_speak: ["You may not talk now.", "Du darfst gerade nicht reden.", "Ahora no puedes hablar."],
  talk_limit: [
    "You have said all that one game has room for.",
    "Mehr Nachrichten kannst du in diesem Spiel nicht schreiben.",
    "En esta partida no caben más mensajes tuyos.",
  ],
  bad_text: [
    "It is too long, or has a broken character.",
    "Der Text ist zu lang oder enthält ein defektes Zeichen.",
    "El texto es demasiado largo o tiene un carácter dañado.",
  ],
  bad_name: [
    "The marked name must be one line of up to {most} characters.",
    "Der markierte Name darf nur eine Zeile mit höchstens {most} Zeichen haben.",
    "El nombre marcado debe ocupar una sola línea de hasta {most} caracteres.",
  ],
  bad_number: [
    "{title} must be a whole number from {minimum} to {maximum}.",
    "{title}: Gib eine ganze Zahl von {minimum} bis {maximum} ein.",
    "{title}: escribe un número entero de {minimum} a {maximum}.",
  ],
  bad_options: [
    "A table of {seats} cannot be dealt like this: {error}. Change {titles}, or the number of seats.",
    "So lässt sich für {seats} Personen nicht austeilen: {error}. Ändere {titles} oder die Zahl der Plätze.",
    "Así no se puede repartir para {seats} personas: {error}. Cambia {titles} o el número de asientos.",
  ],
  not_saved: [
    "The server could not save the table just now. Try again in a moment.",
    "Der Server konnte den Tisch gerade nicht speichern. Versuch es gleich noch einmal.",
    "El servidor no pudo guardar la mesa. Vuelve a intentarlo en un momento.",
  ],
  noAnswer: ["The server does not answer.", "Der Server antwortet nicht.", "El servidor no responde."],
  failed: ["That did not work. Reload the page.", "Das hat nicht geklappt. Lade die Seite neu.", "No funcionó. Recarga la página."],
  wrongLink: ["This link opens no table", "Dieser Link öffnet keinen Tisch", "Este enlace no abre ninguna mesa"],
  wrongLinkAdvice: ["Check that you copied all of it.", "Hast du ihn ganz kopiert?", "Comprueba que lo copiaste entero."],
  unreadable: ["The server cannot open this table", "Der Server kann diesen Tisch nicht öffnen", "El servidor no puede abrir esta mesa"],
  unreadableAdvice: [
    "It may have been started without this game. Ask whoever runs it.",
    "Vielleicht wurde er ohne dieses Spiel gestartet. Frag die Person, die ihn betreibt.",
    "Quizá se inició sin este juego. Pregunta a quien lo administra.",
  ],
};

export let language;

// A language that the library has and this file lacks gets the English words.
export const say = (key, places = {}) =>
  (WORDS[key][CODES.indexOf(language)] ?? WORDS[key][0]).replace(/\{(\w+)\}/g, (_, name) => places[name]);

export const problem = (code) => say(code in WORDS ? code : "failed");

export function setLanguage(code) {
  document.documentElement.lang = language = code;
  for (const each of document.querySelectorAll("[data-say]")) each.textContent = say(each.dataset.say);
  for (const each of document.querySelectorAll("[data-label]")) each.ariaLabel = say(each.dataset.label);
}
