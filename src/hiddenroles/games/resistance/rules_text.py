"""The Resistance's rules in words."""

from collections.abc import Collection, Iterator

from hiddenroles.authoring import Words
from hiddenroles.text.language import N_
from hiddenroles.text.script import Group, opening

from . import model
from .game import Resistance
from .model import Plot, Role, Team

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


def character(role: Role, cast: Collection[Role], words: Words) -> str:
    """Return what a character does among these roles."""
    shown = [other for other in model.LIKE_MERLIN if other in cast]
    match role:
        case Role.MERLIN if Role.MORDRED in cast:
            line = N_("Merlin is of the resistance, and sees who the spies are, except Mordred.")
        case Role.MERLIN:
            line = N_("Merlin is of the resistance, and sees who the spies are.")
        case Role.PERCIVAL if len(shown) > 1:
            line = N_(
                "Percival is of the resistance, and sees Merlin and Morgana, but not which is"
                " which."
            )
        case Role.PERCIVAL if shown:
            return words.say(
                "Percival is of the resistance, and sees who is {role}.", role=words.role(shown[0])
            )
        case Role.PERCIVAL:
            line = N_("Percival is of the resistance, and sees nobody, as Merlin is not dealt.")
        case Role.ASSASSIN:
            line = N_("The Assassin is a spy, who tries to name Merlin after three successes.")
        case Role.MORGANA if Role.PERCIVAL in cast and Role.MERLIN in cast:
            line = N_("Morgana is a spy, and looks like Merlin to Percival.")
        case Role.MORDRED if Role.MERLIN in cast:
            line = N_("Mordred is a spy, and is hidden from Merlin.")
        case Role.OBERON:
            line = N_("Oberon is a spy, but neither sees the other spies nor is seen by them.")
        case _:
            line = N_("{role} is a spy.")
    return words.say(line, role=words.role(role))


def assassin_among(cast: Collection[Role]) -> Role | None:
    """Return the role that tries to name Merlin, if he is dealt."""
    return next((role for role in model.ASSASSINS if role in cast and Role.MERLIN in cast), None)


def effect_of(plot: Plot, game: Resistance, words: Words) -> str:
    """Return what a plot does, or "" for one that a variant has added."""
    effects = _EFFECTS | _EFFECTS_ON_TEAMS if game.characters else _EFFECTS
    return words.say(effects[plot]) if plot in effects else ""


def rules(game: Resistance, words: Words) -> Iterator[str]:
    say, start = words.say, game.start(0)
    first, teams = start.table, [start.observe(seat).team for seat in range(game.players)]
    spies = teams.count(Team.SPIES)
    sides = say(
        "{title}, for {players} players: {loyal} members of the resistance and {spies} spies.",
        title=say(game.title),
        players=game.players,
        loyal=teams.count(Team.RESISTANCE),
        spies=spies,
    )
    known = say("Roles are secret, but the spies know each other.")
    if Role.OBERON in start.roles and spies == 2:
        known = say("Roles are secret, and the two spies do not know each other.")
    elif Role.OBERON in start.roles:
        known = say("Roles are secret, but the spies other than Oberon know each other.")
    yield " ".join([sides, known, say("Anyone may talk at any time, and may lie.")])
    goal = say("The resistance wins when three missions succeed.")
    if Role.MERLIN in start.roles:
        goal = say("The resistance wins when three missions succeed and Merlin is not found out.")
    missions = say(
        "The spies win when three missions fail, or when 5 teams in a row are rejected. The five"
        " missions take teams of {sizes} players. For each:",
        sizes=words.series(map(str, first.team_sizes)),
    )
    yield f"{goal} {missions}"
    yield say("- The leader proposes a team, which need not include the leader.")
    tie = say("A majority approves the team, and a tie rejects it.")
    if game.ties_approve:
        tie = say("A majority approves the team, and a tie approves it.")
    vote = say("- Everyone votes at once, and the votes are then shown.")
    yield " ".join([vote, tie, say("After a rejection the next seat leads, and proposes again.")])
    who = say("Only a spy may play a failure.")
    if game.resistance_may_fail:
        who = say("Anyone may play a failure.")
    cards = say("- Each member of an approved team plays a success or a failure, face down.")
    yield " ".join([cards, who, say("The table learns how many there were, and not whose.")])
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
            missions=words.series(map(str, model.LADY_MISSIONS)),
        )


def _plots(game: Resistance, words: Words) -> Iterator[str]:
    drawn = words.plural(
        "Before each mission's first proposal, the leader draws {count} plot to give to another"
        " player.",
        "Before each mission's first proposal, the leader draws {count} plots to give to other"
        " players.",
        model.PLOTS_DRAWN[game.players],
    )
    seen = words.say(
        "Everyone sees who holds a plot and whom it is used on, but what it uncovers is seen by one"
        " player only. You are asked whenever you could use one."
    )
    yield f"{drawn} {seen}"
    deck = model.PLOT_DECK[game.players]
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
    yield from (f"- {character(role, cast, words)}" for role in model.CHARACTERS if role in cast)
    if assassin := assassin_among(cast):
        yield words.say(
            "A third success does not end the game. First {role} is shown to all, and names another"
            " player. If that is Merlin, the spies win instead.",
            role=words.role(assassin),
        )


def narration(game: Resistance, words: Words) -> Iterator[str]:
    cast = game.start(0).roles

    def spies_but(role: Role) -> Group:
        count = sum(other in model.SPY_ROLES - {role} for other in cast)
        if role not in cast:
            return words.say("Spies"), count
        names = N_("Spy other than {role}") if count == 1 else N_("Spies other than {role}")
        return words.say(names, role=words.name(role)), count

    sightings: list[tuple[Group, Group | None]] = []
    if (spies := spies_but(Role.OBERON))[1] > 1:
        sightings.append((spies, None))
    if Role.MERLIN in cast:
        sightings.append(((words.name(Role.MERLIN), 1), spies_but(Role.MORDRED)))
    shown = [words.name(role) for role in sorted(model.LIKE_MERLIN) if role in cast]
    if Role.PERCIVAL in cast and shown:
        sightings.append(((words.name(Role.PERCIVAL), 1), (words.series(shown), len(shown))))
    if sightings:
        yield from opening(words, sightings)
