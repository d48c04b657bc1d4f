"""Guarantee 4 by each game's rules page: who may learn of a role, and when."""

import itertools
import operator
import random

import pytest

import hiddenroles as hr
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from hiddenroles.testing.secrecy import fingerprint, reachable
from tests.conformance.surface import assert_blind
from tests.helpers import ALL_GAMES, SOME_GAMES, label, package_of, thinned, viewers

every_game = pytest.mark.parametrize("game", thinned(ALL_GAMES), ids=label)


def lockstep(one, other, rng):
    """Yield twin games, and the moves that led there, while moves that both allow are played."""
    yield one, other, {}
    while True:
        assert one.to_act == other.to_act
        moves = {}
        for seat in one.to_act:
            both = [move for move in one.legal_moves(seat) if move in other.legal_moves(seat)]
            moves[seat] = rng.choice(both)
        one, other = one.apply_all(moves), other.apply_all(moves)
        if one.outcome or other.outcome:
            return
        yield one, other, moves


# What each game's rules let a seat learn of the roles. A game that is not here shows none.


def in_the_know(game, role):
    """Return whether a role is shown others at the start (the aliens: on the first night)."""
    option = getattr(game, "hitler_knows", None)
    hitler_knows = game.players <= 6 if option is None else option
    return {
        "resistance": role not in ("resistance", "oberon"),
        "secret_hitler": role == "fascist" or (role == "hitler" and hitler_knows),
        "gruen_rot_schwarz": role == "alien",
    }.get(game.name, False)


def resistance_shows(before, after, moves):
    for seat, move in moves.items():
        if hr.to_data(move)["type"] == "give_plot" and move.plot == "establish_confidence":
            yield seat, move.to
        elif hr.to_data(move)["type"] == "use_plot" and move.plot == "overheard_conversation":
            yield move.target, seat
        elif hr.to_data(move)["type"] == "use_plot" and move.plot == "open_up":
            yield seat, move.target
        elif hr.to_data(move)["type"] == "examine":
            yield move.target, seat
    if after.table.phase == "assassination":
        yield after.table.asked, "all"


def secret_hitler_shows(before, after, moves):
    return [(m.target, seat) for seat, m in moves.items() if isinstance(m, sh.Investigate)]


def secret_night_shows(before, after, moves):
    for seat, move in moves.items():
        if isinstance(move, sn.Frisk | sn.Steal | sn.Arrest | sn.Escape):
            yield seat, "all"
        if isinstance(move, sn.Arrest):
            yield move.target, "all"
        if isinstance(move, sn.Accept) and before.table.phase == "escape":
            yield seat, "all"
    if after.table.phase == "donate":
        yield from ((seat, "all") for seat in range(after.game.players))


def gruen_rot_schwarz_shows(before, after, moves):
    yield from ((seat, "all") for seat in before.table.alive if seat not in after.table.alive)
    for seat, move in moves.items():
        if isinstance(move, grs.Investigate):
            yield move.target, seat
        elif isinstance(move, grs.Murder):  # Whether it fails tells whether this is the Activist.
            yield move.target, "all"


SHOWS = {
    "resistance": resistance_shows,
    "secret_hitler": secret_hitler_shows,
    "secret_night": secret_night_shows,
    "gruen_rot_schwarz": gruen_rot_schwarz_shows,
}


def check_swapped_roles(game, seed):
    rng = random.Random(seed)
    dealt = game.start(seed)
    roles, public = list(dealt.roles), dealt.observe(None).known_roles
    hidden = [seat for seat in range(game.players) if public[seat] is None]
    a, b = rng.choice(
        [(a, b) for a, b in itertools.combinations(hidden, 2) if roles[a] != roles[b]]
    )
    setup = package_of(game.name).Setup
    one = game.start(seed, setup=setup(roles=roles))
    roles[a], roles[b] = roles[b], roles[a]
    other = game.start(seed, setup=setup(roles=roles))
    blind = {s for s in viewers(game) if s is None or not in_the_know(game, roles[s])} - {a, b}
    shows = SHOWS.get(game.name, lambda *_: ())
    last = one, other
    for now, twin, moves in lockstep(one, other, rng):
        told = {viewer for seat, viewer in shows(last[0], now, moves) if seat in (a, b)}
        if "all" in told:
            break
        blind -= told
        assert all(now.observe(seat) == twin.observe(seat) for seat in blind)
        last = now, twin
    return *last, blind


@every_game
def test_two_swapped_roles_look_alike_until_the_rules_show_one(game):
    for seed in range(4):
        check_swapped_roles(game, seed)


@every_game
def test_the_seed_cannot_be_told_or_reached_from_a_view(game):
    """A sampled world has another seed, other roles and other cards."""
    rng = random.Random(0)
    seed = "a seed that nobody would guess"
    state = game.start(seed)
    for _ in range(rng.randrange(3, 10)):
        if state.outcome is not None:
            break
        state = state.apply_all({s: state.observe(s).default_move for s in state.to_act})
    seat = rng.randrange(game.players)
    assert not any(seed in item for item in reachable(state.observe(seat)) if isinstance(item, str))
    assert seed not in repr(state)
    assert_blind(state, hr.sample_state(state.observe(seat), rng), [seat])


@pytest.mark.parametrize("through", ["a field", "a hidden attribute", "an event"])
def test_the_suite_catches_a_planted_leak(through, monkeypatch):
    world = sh.SecretHitler._parts.rules
    observe, tell = world._view, world.tell
    leaky_game = type("Leaky", (sh.SecretHitler,), {})

    def leaky_view(self, state, seat):
        view = observe(self, state, seat)
        if through == "a field":
            object.__setattr__(view, "known_parties", tuple(map(self.team_of, range(5))))
        elif through == "a hidden attribute":
            object.__setattr__(view, "game", leaky_game())
            vars(view.game)["roles"] = self.roles
        return view

    def leaky_tell(self, seat, event, /, **fields):
        if through == "an event" and event is sh.PoliciesDrawn:
            fields["policies"] = self.roles
        tell(self, seat, event, **fields)

    monkeypatch.setattr(world, "_view", leaky_view)
    monkeypatch.setattr(world, "tell", leaky_tell)
    with pytest.raises(AssertionError):
        look_for_a_leak()


def look_for_a_leak():
    for seed in range(10):
        one, other, blind = check_swapped_roles(sh.SecretHitler(), seed)
        assert all(fingerprint(one.observe(s)) == fingerprint(other.observe(s)) for s in blind)


def test_without_a_planted_leak_the_same_search_finds_none():
    look_for_a_leak()


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_no_sample_shares_an_object_with_the_view_because_its_roles_are_the_true_ones(game):
    view = game.start(1).observe(0)

    def shared(roles):
        again = hr.sample_state(view, random.Random(0), roles=roles).observe(0)
        return tuple(map(operator.is_, reachable(view), reachable(again)))

    deals = hr.possible_roles(view)
    assert len({shared(roles) for roles in (*deals[:30], game.start(1).roles)}) == 1
