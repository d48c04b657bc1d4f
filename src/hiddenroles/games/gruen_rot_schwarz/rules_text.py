"""Grün Rot Schwarz's rules in words."""

from collections import Counter
from collections.abc import Iterator

from hiddenroles.authoring import Words
from hiddenroles.text.language import N_
from hiddenroles.text.script import closing

from .game import GruenRotSchwarz
from .model import COOLDOWN, FIRST_NIGHT, Colour, Role

_ENDINGS = (
    N_(
        "The first of these that holds ends the game. Each winner, dead or alive, scores 2, and if"
        " the activists win, each member of humanity scores 1."
    ),
    N_("- The aliens win if the dice total exceeds {limit}, or only aliens are alive."),
)
_CONVERTED = N_(
    "- The activists win if everyone alive but the Activist holds a token, or everyone alive is"
    " on their team."
)
#: The other two endings, in the order of each revision.
_ENDINGS_OF_REVISION = {
    1: (_CONVERTED, N_("- Humanity wins if no alien is alive.")),
    2: (
        N_("- Humanity wins if no alien is alive, and anyone, dead or alive, is on its team."),
        _CONVERTED,
    ),
}
_RULES = (
    N_("Each day:"),
    N_(
        "- Everyone passes to close the discussion. The Activist may instead offer a player a"
        " token, which shows the Activist's role to all. That player openly accepts or refuses it."
    ),
    N_(
        "- Everyone votes at once for another player to eliminate, and the votes are then shown."
        " Whoever has the most is out. A tie is voted on once more, and a second tie spares"
        " everyone. There is no vote on the day after a vote has eliminated someone."
    ),
    N_(
        "- In the evening the next living seat turns up an action card, rolls the die of its colour"
        " in secret, and reports the roll. A member of humanity must report it truly; anyone else"
        " may name any face of that die. The report plus the card's modifier, but at least 1, is"
        " added to the total."
    ),
    N_("At night everyone moves at once and in secret, and anyone may pass:"),
    N_(
        "- The Scientist may learn whether that evening's report was false, and again {scientist}"
        " nights later."
    ),
    N_("- The Detective may see a player's role, and again {detective} nights later."),
    N_(
        "- The aliens may murder a player, and again {alien} nights later. One alien's word is"
        " enough, and chance decides between two victims. The Activist cannot be murdered: everyone"
        " hears of a failed attempt, and the aliens learn who it is and need not wait."
    ),
    N_(
        "- From night {first} the Activist may give a player a token, and again {activist} nights"
        " later, but not on the night after an offer was accepted. Everyone sees the token, but not"
        " who gave it."
    ),
    N_(
        "A human or the Detective who gets a token joins the activists, and keeps their role and"
        " power. An alien or the Scientist keeps both the token and their team."
    ),
)
_CALLS = {
    Role.SCIENTIST: N_(
        "Scientist, open your eyes. If your power is ready, you may nod to check the roll. I nod"
        " back if the report was true, and shake my head if it was false."
    ),
    Role.DETECTIVE: N_(
        "Detective, open your eyes. If your power is ready, you may point at a player, and I show"
        " you their role."
    ),
    Role.ALIEN: N_(
        "Aliens, open your eyes and look at each other. If your power is ready, you may point at a"
        " victim."
    ),
    Role.ACTIVIST: N_(
        "Activist, open your eyes. From night {first}, if your power is ready, you may point at a"
        " player, who finds a token in the morning."
    ),
}


def rules(game: GruenRotSchwarz, words: Words) -> Iterator[str]:
    humans = words.plural("{count} human", "{count} humans", game.start(0).roles.count(Role.HUMAN))
    yield words.say(
        "{title}, for {players} players in three teams: the aliens (2 aliens), humanity ({humans}"
        " and the Detective) and the activists (the Activist and the Scientist). Roles are secret."
        " The aliens meet when the first night begins; nobody else knows a teammate. An eliminated"
        " player's role is shown, and they no longer move or talk. The living talk by day only, and"
        " may lie.",
        title=words.say(game.title),
        players=game.players,
        humans=humans,
    )
    waits = {str(role): nights for role, nights in COOLDOWN.items()}
    for rule in *_ENDINGS, *_ENDINGS_OF_REVISION[min(game.revision, 2)], *_RULES:
        yield words.say(rule, limit=game.limit, first=FIRST_NIGHT[Role.ACTIVIST], **waits)
    yield words.plural(
        "The deck has {count} action card, with a modifier:",
        "The deck has {count} action cards, each with a modifier:",
        len(game.cards),
    )
    yield from (_die(game, colour, words) for colour in Colour if colour in game.dice)


def _die(game: GruenRotSchwarz, colour: Colour, words: Words) -> str:
    faces = sorted(game.dice[colour])
    shows = words._either(map(str, faces))
    if len(faces) > 2 and faces == list(range(faces[0], faces[-1] + 1)):
        shows = words.say("{lowest} to {highest}", lowest=faces[0], highest=faces[-1])
    copies = Counter(card.modifier for card in game.cards if card.colour is colour)
    cards = words.series(
        words.say("{copies} of {modifier}", copies=count, modifier=format(modifier, "+"))
        for modifier, count in sorted(copies.items())
    )
    return words.say(
        "- The {colour} die shows {faces}. Its cards: {cards}.",
        colour=words.name(colour),
        faces=shows,
        cards=cards or words.say("none"),
    )


def narration(words: Words) -> Iterator[str]:
    yield words.say("Night falls. Everyone, close your eyes.")
    yield words.say("I call each role every night, even one that must wait or is out of the game.")
    for role, call in _CALLS.items():
        yield words.say(call, first=FIRST_NIGHT[role])
        group = (words.say("Aliens"), 2) if role is Role.ALIEN else (words.name(role), 1)
        yield closing(words, group)
    yield words.say("Everyone, open your eyes.")
