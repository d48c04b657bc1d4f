"""The bot's own few words. The German and the Spanish are model-translated."""

LANGUAGES = {"en": "English", "de": "Deutsch", "es": "Español"}

#: Each message in the other languages, in that order.
MESSAGES = {
    # The command
    "Open a table for a game of hidden roles": (
        "Eröffne einen Tisch für ein Spiel mit geheimen Rollen",
        "Abre una mesa para un juego de roles ocultos",
    ),
    "What to play": ("Das Spiel", "El juego"),
    "The table's language": ("Die Sprache am Tisch", "El idioma de la mesa"),
    # The lobby
    "Playing: {people}": ("Dabei: {people}", "Participantes: {people}"),
    "Seats that bots will fill: {bots}": ("Plätze für Bots: {bots}", "Asientos para bots: {bots}"),
    "Host: {name}": ("Gastgeber: {name}", "Organiza: {name}"),
    "nobody": ("niemand", "nadie"),
    "Join": ("Mitspielen", "Unirse"),
    "Leave": ("Verlassen", "Salir"),
    "Start": ("Starten", "Empezar"),
    "Rules": ("Regeln", "Reglas"),
    "Change a setting": ("Einstellung ändern", "Cambiar un ajuste"),
    "Language": ("Sprache", "Idioma"),
    "Time for a move": ("Zeit pro Zug", "Tiempo por jugada"),
    "yes": ("ja", "sí"),
    "no": ("nein", "no"),
    "none": ("keine", "ninguno"),
    "standard": ("Standard", "estándar"),
    "changed": ("geändert", "modificado"),
    # The game
    "My seat": ("Mein Platz", "Mi asiento"),
    "All I know": ("Was ich weiß", "Lo que sé"),
    "Choose": ("Auswählen", "Elegir"),
    "Choose again": ("Neu wählen", "Elegir de nuevo"),
    "Change my move": ("Zug ändern", "Cambiar mi jugada"),
    "Make a statement": ("Etwas behaupten", "Hacer una declaración"),
    "Refresh": ("Aktualisieren", "Actualizar"),
    "Let a bot play": ("Einen Bot spielen lassen", "Dejar que juegue un bot"),
    "Take my seat back": ("Wieder selbst spielen", "Recuperar mi asiento"),
    "A bot is playing for you.": ("Ein Bot spielt für dich.", "Un bot juega por ti."),
    "{name} left, and a bot plays on.": (
        "{name} ist gegangen. Ein Bot übernimmt.",
        "{name} se fue. Un bot juega en su lugar.",
    ),
    "{name} is back.": ("{name} ist zurück.", "{name} volvió."),
    "You chose: {move}.": ("Deine Wahl: {move}.", "Elegiste: {move}."),
    "Deadline: {when}": ("Frist: {when}", "Plazo: {when}"),
    "Time is up.": ("Die Zeit ist um.", "Se acabó el tiempo."),
    "You may not talk now.": ("Du darfst jetzt nicht reden.", "Ahora no puedes hablar."),
    "Everyone can read it in the recap, once the game is over.": (
        "Nach dem Spiel können es alle im Rückblick lesen.",
        "Al acabar la partida, todos podrán leerlo en el resumen.",
    ),
    # The end
    "Recap": ("Rückblick", "Resumen"),
    "Rematch": ("Revanche", "Revancha"),
    "Next game": ("Nächstes Spiel", "Siguiente partida"),
    "Points after game {n} of {all}": (
        "Punkte nach Spiel {n} von {all}",
        "Puntos tras la partida {n} de {all}",
    ),
    "The match goes to {names}.": ("Die Serie geht an {names}.", "La serie es para {names}."),
    # Refusals and faults
    "The table is full.": ("Der Tisch ist voll.", "La mesa está llena."),
    "Only the host can do that.": (
        "Das kann nur der Gastgeber.",
        "Solo puede hacerlo quien organiza.",
    ),
    "More people than that have joined.": (
        "Es spielen schon mehr Leute mit.",
        "Ya se unieron más personas.",
    ),
    "The options are fixed until the match is over.": (
        "Die Optionen stehen bis zum Ende der Serie fest.",
        "Las opciones quedan fijas hasta que acabe la serie.",
    ),
    "The game refuses that: {why}": (
        "Das Spiel lehnt das ab: {why}",
        "El juego no lo admite: {why}",
    ),
    "That is neither a number nor JSON.": (
        "Das ist weder eine Zahl noch JSON.",
        "Eso no es un número ni JSON.",
    ),
    "This game has already begun.": ("Das Spiel hat schon begonnen.", "La partida ya empezó."),
    "This game has not begun.": (
        "Das Spiel hat noch nicht begonnen.",
        "La partida no ha empezado.",
    ),
    "You have no seat at this table.": (
        "Du hast keinen Platz an diesem Tisch.",
        "No tienes asiento en esta mesa.",
    ),
    "That choice is no longer open.": (
        "Diese Auswahl gilt nicht mehr.",
        "Esa opción ya no está disponible.",
    ),
    "The next game has its lobby already.": (
        "Das nächste Spiel hat schon eine Lobby.",
        "La siguiente partida ya tiene su sala.",
    ),
    "I cannot open this table.": (
        "Ich kann diesen Tisch nicht öffnen.",
        "No puedo abrir esta mesa.",
    ),
    "I may not post here. Let me view this channel and send messages, or mention me if"
    " it is a private thread. Then try again.": (
        "Ich darf hier nicht schreiben. Erlaube mir, diesen Kanal zu sehen und Nachrichten zu"
        " senden, oder erwähne mich, wenn es ein privater Thread ist. Versuch es dann noch einmal.",
        "No tengo permiso para escribir aquí. Déjame ver este canal y enviar mensajes, o"
        " mencióname si es un hilo privado. Luego inténtalo de nuevo.",
    ),
    "I cannot post in this channel, so the timer waits.": (
        "Ich kann in diesem Kanal nicht schreiben, darum steht die Uhr.",
        "No puedo escribir en este canal, así que el reloj está detenido.",
    ),
    "Something went wrong. Please try again.": (
        "Etwas ist schiefgegangen. Versuch es noch einmal.",
        "Algo falló. Inténtalo de nuevo.",
    ),
}


def say(language: str, message: str, /, **places: object) -> str:
    """Return a message in a language, with its places filled in."""
    versions = dict(zip(LANGUAGES, (message, *MESSAGES[message]), strict=True))
    return versions[language].format(**places)


def of(locale: object) -> str:
    """Return our language for one of Discord's locales, such as ``es-419``."""
    code = str(locale).partition("-")[0]
    return code if code in LANGUAGES else "en"
