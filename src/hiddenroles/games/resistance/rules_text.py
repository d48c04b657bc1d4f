"""The Resistance's rules in words."""

from __future__ import annotations

from collections.abc import Iterator

from hiddenroles.authoring import Words
from hiddenroles.games.resistance.game import Resistance
from hiddenroles.games.resistance.model import (
    ASSASSINS,
    LADY_MISSIONS,
    PLOT_DECK,
    PLOTS_DRAWN,
    Plot,
    Role,
    Team,
)
from hiddenroles.text.language import N_

#: What a plot does for whoever has it.
_EFFECTS = {
    Plot.CLOSE_EYE: N_(
        "Held for one use: look at another member's card before a mission is counted."
    ),
    Plot.ESTABLISH_CONFIDENCE: N_("At once: see the leader's role."),
    Plot.IN_THE_SPOTLIGHT: N_("Held for one use: make another member play first, face up."),
    Plot.NO_CONFIDENCE: N_("Held for one use: turn an approval into a rejection, even the fifth."),
    Plot.OPEN_UP: N_("At once: show your role to one other player."),
    Plot.OPINION_MAKER: N_("Held for good: vote openly, before the others."),
    Plot.OVERHEARD_CONVERSATION: N_("At once: see the role of one of your two neighbours."),
    Plot.STRONG_LEADER: N_("Held for one use: become the leader before a proposal."),
    Plot.TAKE_RESPONSIBILITY: N_(
        "At once: take a plot that another player holds, if there is one."
    ),
}
# With characters, a plot shows only a team.
_EFFECTS_ON_TEAMS = {
    Plot.ESTABLISH_CONFIDENCE: N_("At once: see the leader's team."),
    Plot.OPEN_UP: N_("At once: show your team to one other player."),
    Plot.OVERHEARD_CONVERSATION: N_("At once: see the team of one of your two neighbours."),
}
CHARACTERS = {
    Role.MERLIN: N_("- Merlin is of the resistance, and sees who the spies are."),
    Role.PERCIVAL: N_("- Percival is of the resistance, and sees who looks like Merlin."),
    Role.ASSASSIN: N_("- The Assassin is a spy."),
    Role.MORGANA: N_("- Morgana is a spy, and looks like Merlin to Percival."),
    Role.MORDRED: N_("- Mordred is a spy, and is hidden from Merlin."),
    Role.OBERON: N_("- Oberon is a spy, but neither sees the other spies nor is seen by them."),
}


def effect_of(plot: Plot, game: Resistance, words: Words) -> str:
    """Return what a plot does, or "" for one that a variant has added."""
    effects = _EFFECTS | _EFFECTS_ON_TEAMS if game.characters else _EFFECTS
    return words.say(effects[plot]) if plot in effects else ""


def rules(game: Resistance, words: Words) -> Iterator[str]:
    say, start = words.say, game.start(0)
    first, teams = start.table, [start.observe(seat).team for seat in range(game.players)]
    yield say(
        "{title}, for {players} players: {loyal} members of the resistance and {spies} spies. Roles"
        " are secret, but the spies know each other. Anyone may talk at any time, and may lie.",
        title=say(game.title),
        players=game.players,
        loyal=teams.count(Team.RESISTANCE),
        spies=teams.count(Team.SPIES),
    )
    yield say(
        "The resistance wins when three missions succeed. The spies win when three fail, or when 5"
        " teams in a row are rejected. The five missions take teams of {sizes} players. For each:",
        sizes=words.series(map(str, first.team_sizes)),
    )
    yield say("- The leader proposes a team, which need not include the leader.")
    yield " ".join(
        [
            say("- Everyone votes at once, and the votes are then shown."),
            say("A majority approves the team, and a tie approves it.")
            if game.ties_approve
            else say("A majority approves the team, and a tie rejects it."),
            say("After a rejection the next seat leads, and proposes again."),
        ]
    )
    yield " ".join(
        [
            say("- Each member of an approved team plays a success or a failure, face down."),
            say("Anyone may play a failure.")
            if game.resistance_may_fail
            else say("Only a spy may play a failure."),
            say("The table learns how many there were, and not whose."),
        ]
    )
    if max(first.failures_needed) > 1:
        yield say(
            "- One failure makes a mission fail, except the fourth, which takes two. Then the"
            " next seat leads."
        )
    else:
        yield say("- One failure makes a mission fail. Then the next seat leads.")
    if game.plots:
        yield from _plots(game, words)
    if game.characters:
        yield from _characters(game, words)
    if game.lady_of_the_lake:
        yield say(
            "The Lady of the Lake starts with the seat before the first leader. After missions"
            " {missions}, unless a side has three, her holder examines a player who has never held"
            " her. The holder alone sees that player's team, and that player holds her next.",
            missions=words.series(map(str, LADY_MISSIONS)),
        )


def _plots(game: Resistance, words: Words) -> Iterator[str]:
    drawn = words.plural(
        "Before each mission's first proposal, the leader draws {count} plot to give to another"
        " player.",
        "Before each mission's first proposal, the leader draws {count} plots to give to other"
        " players.",
        PLOTS_DRAWN[game.players],
    )
    seen = words.say(
        "Everyone sees who holds a plot and whom it is used on, but what it uncovers is seen by one"
        " player only. You are asked whenever you could use one."
    )
    yield f"{drawn} {seen}"
    deck = PLOT_DECK[game.players]
    for plot in dict.fromkeys(deck):
        yield words.say(
            "- {plot} ({copies} in the deck). {effect}",
            plot=words.name(plot),
            copies=deck.count(plot),
            effect=effect_of(plot, game, words),
        )


def _characters(game: Resistance, words: Words) -> Iterator[str]:
    cast = game.start(0).roles
    yield words.say(
        "These characters are dealt. Whoever is shown another player sees only their team."
    )
    yield from (words.say(line) for role, line in CHARACTERS.items() if role in cast)
    if Role.MERLIN in cast:
        yield words.say(
            "A third success does not end the game. First {role} is shown to all, and names another"
            " player. If that is Merlin, the spies win instead.",
            role=words.role(next(role for role in ASSASSINS if role in cast)),
        )
