"""Secret Night's rules in words, with its board and its cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hiddenroles.text.language import N_

from . import model
from .board import Board
from .game import SecretNight
from .model import Role
from .routes import neighbours

if TYPE_CHECKING:
    from .words import Words

_RULES = (
    N_(
        "Everyone starts with {hand}, and each room with one, face up. The Chief and the dog start"
        " at the blue entrance, and the others choose an entrance on their first turn. Whoever has"
        " left the board comes back at the red one. Each round starts with the Chief. On your turn:"
    ),
    N_(
        "- Walk once, up to {steps} steps plus those that you saved. You may stay where you are,"
        " and may not step onto the dog."
    ),
    N_(
        "- Then you may draw a card on a card space, or search a room: take its card, and leave any"
        " card of yours there, face down."
    ),
    N_(
        "- After the walk you may also do one thing with a player on your space: pickpocket a"
        " random card, inspect a random card, whisper, or offer a trade. They may answer a trade"
        " with a card, which you accept or decline. The action that anyone used last, at first"
        " pickpocket, is covered and cannot be used. Everyone sees the action, but not the cards or"
        " words."
    ),
    N_(
        "- End the turn. You save the steps that are left, but at most 1 plus those of your drinks."
    ),
    N_("At any point of your turn you may do these. A card that you use is discarded face up."),
    N_(
        "- Drink Tea ({tea}) or Coffee ({coffee}) after a walk: walk again with these steps and"
        " those left, and take both kinds of action afresh."
    ),
    N_("- The Chief, once a turn: move the dog up to 2 steps, outdoors only."),
    N_("- Steak, on or next to the dog's space: the dog goes back to the blue entrance."),
    N_(
        "- Break Window, at either end of one: it becomes a path for every player. Only {windows}"
        " can be broken."
    ),
    N_(
        "- Frisk, for police, at any distance: a player discards two random cards. Shows your role."
    ),
    N_(
        "- Steal, for anyone but police, at any distance: a player gives you one Money if they have"
        " any. Shows your role."
    ),
    N_(
        "- Show a set, whatever your role: {police} are a point for the police, and {thieves} a"
        " point for the thieves."
    ),
    N_(
        "- Handcuffs, for police: arrest a player on your space, which shows both roles. A Smoke"
        " Bomb ends the arrest. Otherwise a thief with Money gives the police {catch} points,"
        " discards their hand and leaves the board; a thief without Money gives nothing; and anyone"
        " else costs the police {wrong}."
    ),
    N_(
        "- Escape, for a thief at a vehicle that the dog is not on. Shows your role. A boat takes"
        " one and needs no key. A car or motorcycle needs its key, and you may ask a player on your"
        " space along, who can accept only as a thief. The thieves get {escape} points for one"
        " Money, {rich} for more, and {pair} if two escape with any. Whoever escapes discards their"
        " hand and leaves the board, and the turn ends."
    ),
    N_("The deck: {deck}. When the draw pile is empty, the discards are shuffled into a new one."),
)


def rules(game: SecretNight, words: Words) -> Iterator[str]:
    say, plural, cast = words.say, words.plural, Counter(game.start(0).roles)
    police = say("the Chief")
    if cast[Role.OFFICER]:
        police = plural(
            "the Chief and {count} officer", "the Chief and {count} officers", cast[Role.OFFICER]
        )
    sides = plural(
        "{title}, for {players} players: the police ({police}) against {count} thief.",
        "{title}, for {players} players: the police ({police}) against {count} thieves.",
        cast[Role.THIEF],
        title=say(game.title),
        players=game.players,
        police=police,
    )
    secrets = say(
        "Everyone knows the Chief. All other roles are secret, even from teammates. Anyone may talk"
        " at any time, and may lie."
    )
    spy = [say("There is also a spy, who plays alone.")] if cast[Role.SPY] else []
    yield " ".join([sides, *spy, secrets])
    count = say(
        "There is one score, which starts level. A side that gets {ahead} points ahead wins at"
        " once. Otherwise, after round {rounds}, everyone from the Chief on shows their role and"
        " Money in turn. Each Money is a point for its holder's side. The count stops if a side"
        " gets {ahead} ahead. The side that is ahead then wins.",
        ahead=model.TRACK_END,
        rounds=game.rounds,
    )
    level = say("If the score is level, it is a draw.")
    if cast[Role.SPY]:
        level = say(
            "The spy gives each Money of theirs to either side. If the score is level, the spy"
            " wins."
        )
    yield f"{count} {level}"
    places = {
        "hand": plural("{count} card", "{count} cards", game.hand_size),
        "tea": plural("{count} step", "{count} steps", game.tea_steps),
        "coffee": plural("{count} step", "{count} steps", game.coffee_steps),
        "deck": words.cards(game.deck),
        "steps": model.STEPS,
        "windows": model.MAX_BROKEN_WINDOWS,
        "catch": model.CATCH_POINTS,
        "wrong": model.WRONG_ARREST_POINTS,
        "escape": model.ESCAPE_POINTS,
        "rich": model.RICH_ESCAPE_POINTS,
        "pair": model.PAIR_ESCAPE_POINTS,
        **{str(team): words.series(map(words.name, cards)) for team, cards in model.SETS.items()},
    }
    yield from (say(rule, **places) for rule in _RULES)
    yield from _map(game.board, words)


def _map(board: Board, words: Words) -> Iterator[str]:
    near = neighbours((space.name for space in board.spaces), board.paths)
    windows = neighbours(near, board.windows)
    yield words.say("The board, with the spaces that are one step from each:")
    for space in board.spaces:
        where = words.say("outdoors") if space.outdoors else words.say("indoors")
        steps, panes = (words.series(map(words.place, to[space.name])) for to in (near, windows))
        line = f"- {words.place(space.name)} ({words.name(space.kind)}, {where}): {steps}"
        yield "; ".join([line, words.say("a window to {spaces}", spaces=panes)]) if panes else line
