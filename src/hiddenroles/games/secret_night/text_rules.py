"""Secret Night's rules in words, with its board and its cards."""

from __future__ import annotations

import re
from collections import Counter

from hiddenroles.games.secret_night.board import BLUE, RED, Board, SpaceKind
from hiddenroles.games.secret_night.game import SecretNight
from hiddenroles.games.secret_night.model import (
    CAST,
    CATCH_POINTS,
    ESCAPE_POINTS,
    MAX_BROKEN_WINDOWS,
    PAIR_ESCAPE_POINTS,
    RICH_ESCAPE_POINTS,
    SETS,
    STEPS,
    TRACK_END,
    WRONG_ARREST_POINTS,
    Card,
    Role,
    Team,
)
from hiddenroles.games.secret_night.routes import neighbours
from hiddenroles.text.english import counted, sections, series
from hiddenroles.text.quoting import quoted

CARDS: dict[str, str] = {card: card.replace("_", " ").title() for card in Card}


def place(space: str) -> str:
    """Return what a sentence calls a space. A user's board may have any names, and none collide."""
    if space in (BLUE, RED):
        return f"the {space} entrance"
    if re.fullmatch(r"room_[a-z0-9]", space):
        return f"room {space[-1].upper()}"
    if re.fullmatch(r"[a-z]+(?:_[a-z]+)?", space) and not space.endswith("_entrance"):
        return f"the {space.replace('_', ' ')}"
    return quoted(space)


def _map(board: Board) -> str:
    near = neighbours((space.name for space in board.spaces), board.paths)
    windows = neighbours(near, board.windows)
    lines = ["The board, with the spaces that are one step from each:"]
    for space in board.spaces:
        kind = {SpaceKind.CARD: "card space"}.get(space.kind, space.kind)
        where = "outdoors" if space.outdoors else "indoors"
        line = f"{place(space.name)} ({kind}, {where}): {series(map(place, near[space.name]))}"
        if windows[space.name]:
            line += f"; a window to {series(map(place, windows[space.name]))}"
        lines.append(line)
    return "\n - ".join(lines)


def rules(game: SecretNight) -> str:
    cast = Counter(CAST[game.players])
    officers = f" and {counted(cast[Role.OFFICER], 'officer')}" if cast[Role.OFFICER] else ""
    spy = ", and a spy who plays alone" if cast[Role.SPY] else ""
    donation = ", and the spy gives each of theirs to either side" if cast[Role.SPY] else ""
    level = "the spy wins" if cast[Role.SPY] else "it is a draw"
    sets = {team: series(CARDS[card] for card in cards) for team, cards in SETS.items()}
    deck = series(f"{count} {CARDS[card]}" for card, count in Counter(game.deck).items())
    return sections(
        f"""
        {game.title}, for {game.players} players: the police (the Chief{officers}) against
        {counted(cast[Role.THIEF], "thief", "thieves")}{spy}. Everyone knows the Chief. All other
        roles are secret, even from teammates. Anyone may talk at any time, and may lie.
        """,
        f"""
        There is one score, which starts level. A side that gets {TRACK_END} points ahead wins at
        once. Otherwise, after {counted(game.rounds, "round")}, everyone from the Chief on shows
        their role and Money in turn. Each Money is a point for its holder's side{donation}. The
        count stops if a side gets {TRACK_END} ahead. The side that is ahead then wins, and if the
        score is level, {level}.
        """,
        f"""
        Everyone starts with {counted(game.hand_size, "card")}, and each room with one, face up.
        The Chief and the dog start at the blue entrance, and the others choose an entrance on their
        first turn. Whoever has left the board comes back at the red one. Each round starts with the
        Chief. On your turn:
        - Walk once, up to {STEPS} steps plus those that you saved. You may stay where you are, and
          may not step onto the dog.
        - Then you may draw a card on a card space, or search a room: take its card, and leave any
          card of yours there, face down.
        - After the walk you may also do one thing with a player on your space: pickpocket a random
          card, inspect a random card, whisper, or offer a trade. They may answer a trade with a
          card, which you accept or decline. The action that anyone used last, at first pickpocket,
          is covered and cannot be used. Everyone sees the action, but not the cards or words.
        - End the turn. You save the steps that are left, but at most 1 plus those of your drinks.
        """,
        f"""
        At any point of your turn you may do these. A card that you use is discarded face up.
        - Drink Tea ({counted(game.tea_steps, "step")}) or Coffee
          ({counted(game.coffee_steps, "step")}) after a walk: walk again with these steps and those
          left, and take both kinds of action afresh.
        - The Chief, once a turn: move the dog up to 2 steps, outdoors only.
        - Steak, on or next to the dog's space: the dog goes back to the blue entrance.
        - Break Window, at either end of one: it becomes a path for every player. Only
          {MAX_BROKEN_WINDOWS} can be broken.
        - Frisk, for police, at any distance: a player discards two random cards. Shows your role.
        - Steal, for anyone but police, at any distance: a player gives you one Money if they have
          any. Shows your role.
        - Show a set, whatever your role: {sets[Team.POLICE]} are a point for the police, and
          {sets[Team.THIEVES]} a point for the thieves.
        - Handcuffs, for police: arrest a player on your space, which shows both roles. A Smoke Bomb
          ends the arrest. Otherwise a thief with Money gives the police {CATCH_POINTS} points,
          discards their hand and leaves the board; a thief without Money gives nothing; and anyone
          else costs the police {WRONG_ARREST_POINTS}.
        - Escape, for a thief at a vehicle that the dog is not on. Shows your role. A boat takes one
          and needs no key. A car or motorcycle needs its key, and you may ask a player on your
          space along, who can accept only as a thief. The thieves
          get {ESCAPE_POINTS} points for one
          Money, {RICH_ESCAPE_POINTS} for more, and {PAIR_ESCAPE_POINTS} if two escape with any.
          Whoever escapes discards their hand and leaves the
          board, and the turn ends.
        """,
        f"The deck: {deck}. When the draw pile is empty, the discards are shuffled into a new one.",
        _map(game.board),
    )
