"""Strength, on few enough deals for a test. benchmarks/strength.py measures it closely."""

import random
import runpy
from itertools import compress

import pytest

import hiddenroles as hr
from benchmarks import exploiters, strength
from benchmarks.opponents import baseline, person
from hiddenroles.bots import ISMCTS, beliefs, heuristic_bot, random_bot
from hiddenroles.games.resistance import clues as resistance
from hiddenroles.games.secret_hitler import clues as secret_hitler
from hiddenroles.talk import hidden_teams
from tests.helpers import ROOT, random_states


def wins(game, bot, among, seeds, *, whole_side=False):
    """Return, deal by deal, whether a rotating seat won with the bot in it, or in all its side."""
    won = []
    for deal, seed in enumerate(seeds):
        start, seat = game.start(seed), deal % game.players
        teams = [start.observe(other).team for other in range(game.players)]
        bots = [bot if whole_side and team == teams[seat] else among for team in teams]
        bots[seat] = bot
        won.append(seat in hr.play(start, bots).outcome.winners)
    return won


def seeds(count):
    return [f"test {deal}" for deal in range(count)]


@pytest.mark.parametrize("name", hr.GAMES)
def test_a_side_of_heuristic_bots_beats_the_baseline(name):
    game, deals = hr.make(name), seeds(25 if name == "secret_night" else 120)
    base = sum(wins(game, baseline, baseline, deals))
    assert sum(wins(game, heuristic_bot, baseline, deals, whole_side=True)) > base + len(deals) / 10


@pytest.mark.parametrize("name", hr.GAMES)
def test_every_team_wins_some_games_of_self_play(name):
    game = hr.make(name)
    teams = {game.start(0).observe(seat).team for seat in range(game.players)}
    for seed in seeds(80):
        if teams:
            teams.discard(hr.play(game.start(seed), heuristic_bot).outcome.team)
    assert not teams


@pytest.mark.parametrize("clues", [resistance.Clues, secret_hitler.Clues])
def test_the_bot_tells_its_own_kind_from_strangers(clues):
    game = hr.make(clues.__module__.split(".")[-2])
    for table, is_guest in (heuristic_bot, False), (random_bot, True):
        ends = [clues(hr.play(game.start(seed), table).observe(None)) for seed in seeds(10)]
        assert sum((end.public.style is end.styles[-1]) == is_guest for end in ends) >= 8


def suspicion(name, bot, guilty):
    """Return the mean suspicion of a seat among heuristic bots, before the last step of a game."""
    game, found = hr.make(name), []
    (side,) = hidden_teams(game)
    for seed in seeds(40):
        state, rng = game.start(seed), random.Random(seed)
        seat = next(s for s in range(game.players) if (state.observe(s).team == side) == guilty)
        while state.outcome is None:
            public, bots = state.observe(None), {seat: bot}
            moves = {s: bots.get(s, heuristic_bot)(state.observe(s), rng) for s in state.to_act}
            state = state.apply_all(moves)
        found.append(beliefs(public).chance(teams={seat: side}))
    return sum(found) / len(found)


@pytest.mark.parametrize("stranger", [person, baseline])
@pytest.mark.parametrize("name", ["resistance", "secret_hitler"])
def test_an_innocent_with_other_habits_is_not_taken_for_guilty(name, stranger):
    # Two of five are guilty, so odds that are any use average below that for an innocent.
    assert suspicion(name, stranger, guilty=False) < 2 / 5


@pytest.mark.parametrize(
    ("name", "trick"),
    [("resistance", exploiters.choirboy), ("secret_hitler", exploiters.altar_boy)],
)
def test_choosing_the_least_suspect_votes_earns_no_trust(name, trick):
    bot = exploiters.Exploiter(heuristic_bot, trick)
    assert suspicion(name, bot, guilty=True) > suspicion(name, heuristic_bot, guilty=True) - 0.1


def test_a_spy_who_votes_for_exactly_the_teams_with_a_spy_wins_less_than_the_bot():
    game, bot = hr.make("resistance"), exploiters.Exploiter(heuristic_bot, exploiters.brazen)
    deals = seeds(300)
    spies = [game.start(seed).roles[deal % 5] == "spy" for deal, seed in enumerate(deals)]
    brazen, own = (wins(game, x, heuristic_bot, deals) for x in (bot, heuristic_bot))
    assert sum(compress(brazen, spies)) < sum(compress(own, spies))


def test_a_side_of_searching_bots_beats_random_play():
    assert sum(wins(hr.make("resistance"), ISMCTS(10), random_bot, seeds(50), whole_side=True)) > 32


def test_the_baseline_plays_cards_and_tiles_for_its_own_side():
    loyal = {
        "PlayMission": lambda view, move: move.success == (view.team == "resistance"),
        "Discard": lambda view, move: move.policy != view.team,
        "Enact": lambda view, move: move.policy == view.team,
    }
    checked = set()
    for name in "resistance", "secret_hitler":
        for state in (state for seed in range(5) for state in random_states(hr.make(name), seed)):
            for view in map(state.observe, state.to_act):
                kinds = [type(move).__name__ for move in view.legal_moves]
                if kinds[0] in loyal and kinds.count(kinds[0]) == 2:
                    checked.add(kinds[0])
                    assert loyal[kinds[0]](view, baseline(view, random.Random(state.step)))
    assert checked == set(loyal)


def test_the_benchmark_prints_its_tables(capsys):
    pytest.importorskip("scipy", reason="needs the bench extra")
    parts = [
        part for part in strength.PARTS if part not in ("released", "strangers")
    ]  # They need git.
    strength.main([*parts, "--game", "resistance", "--scale", "0.001"])
    printed = capsys.readouterr().out
    assert printed.count("| Game, players |") == 5
    assert "`ISMCTS(50)`" in printed


def test_the_example_bot_beats_random_play(capsys):
    path = ROOT / "examples" / "custom_bot.py"
    bot = runpy.run_path(str(path), run_name="__main__")["counting_bot"]
    ranking = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line.strip()]
    assert ranking.index("counting") < ranking.index("random")
    assert hr.play(hr.make("resistance", players=7, plots=True).start(0), bot).outcome
