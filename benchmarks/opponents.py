"""Other kinds of player, for ``heuristic_bot`` to learn from and be measured among."""

from importlib import import_module

from benchmarks.released import released_bot
from hiddenroles.bots import heuristic_bot, random_bot
from hiddenroles.games import resistance, secret_hitler


def baseline(view, rng):
    """Play at random, except that mission cards and policies are played for one's own side."""
    match view.legal_moves[0]:
        case resistance.PlayMission():
            loyal = resistance.PlayMission(view.team == "resistance")
        case secret_hitler.Discard():
            loyal = secret_hitler.Discard("fascist" if view.team == "liberal" else "liberal")
        case secret_hitler.Enact():
            loyal = secret_hitler.Enact(view.team.value)
        case _:
            loyal = None
    return loyal if loyal in view.legal_moves else random_bot(view, rng)


def partisan(view, rng):
    """Vote for one's own side whatever it looks like, and otherwise play carelessly."""
    table, spies = view.table, view.game.name == "resistance"
    if table.phase != "vote":
        careless = "claim" not in table.phase and rng.random() < 0.5
        return (baseline if careless else released_bot)(view, rng)
    known = view.known_teams if spies else view.known_parties
    hidden = [seat for seat, team in enumerate(known) if team in ("spies", "fascist")]
    if len(hidden) < 2:
        return (baseline if rng.random() < 0.5 else released_bot)(view, rng)
    seats = table.proposal if spies else (table.president, table.chancellor)
    return type(view.legal_moves[0])(any(s in hidden for s in seats) == (view.seat in hidden))


def player(view, styles=None):
    """Return a seat's choice as the bot of its game sees it."""
    return import_module(f"hiddenroles.games.{view.game.name}.bot").Player(view, styles)


def person(view, rng, styles=None):
    """Play in the style that is fitted to people."""
    if len(view.legal_moves) > 1 and (options := (seat := player(view, styles)).options()):
        return seat.clues.styles[0].pick(options, rng)
    return heuristic_bot(view, rng)
