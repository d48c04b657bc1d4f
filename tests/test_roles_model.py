"""Spare roles, roles that change hands, false information, several winners, a choice of roles."""

import json
import random
from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles import encoding, text
from hiddenroles.arena import tournament
from hiddenroles.bots import ISMCTS, heuristic_bot, random_bot
from hiddenroles.testing import check_game
from tests.helpers import finished, random_states, viewers

#: Five seats, and then the centre.
DEAL = ["werewolf", "seer", "robber", "troublemaker", "drunk", "tanner", "werewolf", "villager"]


@pytest.fixture
def night(example):
    return example("one_night")


def morning(m, deal=DEAL, **moves):
    state = m.OneNight().start(0, setup=m.authoring.BaseSetup(roles=deal))
    own = {seat: moves.get(role, state.legal_moves(seat)[0]) for seat, role in enumerate(deal[:5])}
    return state.apply_all(own)


def voted(m, state, *votes):
    return state.apply_all({seat: m.VoteOut(target) for seat, target in enumerate(votes)})


def busy(m):
    """The robber takes the werewolf, which the troublemaker passes to the seer."""
    moves = {"robber": m.Rob(0), "troublemaker": m.Swap([1, 2]), "seer": m.Look(0)}
    return morning(m, drunk=m.Take(m.Centre.LEFT), **moves)


def test_one_night_keeps_the_guarantees(night):
    check_game(night.OneNight())
    check_game(night.OneNight(players=3, cards=["werewolf", "robber", "drunk", "tanner"]), deals=2)


def test_a_recap_tells_the_centre_cards_and_where_each_card_went(night):
    state = busy(night).say(0, "Good morning")
    lines = text.recap(voted(night, state, 1, 0, 1, 1, 1), list("ABCDE")).splitlines()
    told = [line.removeprefix("- In truth, ") for line in lines if not line.startswith("- To ")]
    assert [line.split(" is ")[-1] for line in told[:3]] == [
        "a tanner.",
        "a werewolf.",
        "a villager.",
    ]
    assert [line.split()[0] + line.split(" is")[-1] for line in told[3:7]] == [
        "A a robber.",
        "B a werewolf.",
        "C a seer.",
        "E a tanner.",
    ]
    assert told[7] == "the left centre card is a drunk."
    assert told[8].endswith('"Good morning"')


def test_a_view_has_what_its_seat_was_last_shown_and_the_outcome_the_truth(night):
    state = busy(night)
    seen = [(view.role, view.team) for view in map(state.observe, range(5))]
    assert [role for role, _ in seen] == ["werewolf", "seer", "werewolf", "troublemaker", "drunk"]
    assert [team for _, team in seen] == ["werewolves", "village"] * 2 + ["village"]
    end = voted(night, state, 1, 0, 1, 1, 1)
    assert end.roles == tuple(DEAL[:5])
    assert end.outcome.roles == ("robber", "werewolf", "seer", "troublemaker", "tanner")
    assert end.outcome.teams == ("village", "werewolves", "village", "village", "tanner")
    assert (end.outcome.team, end.outcome.winners) == ("village", (0, 2, 3))
    assert hr.loads(hr.dumps(end)) == end


@pytest.mark.parametrize(
    ("votes", "team", "winners"),
    [
        ((4, 4, 1, 1, 0), "village", (0, 2, 3, 4)),  # The werewolf and the tanner both die.
        ((4, 4, 4, 4, 0), "tanner", (4,)),
        ((1, 2, 3, 4, 0), "werewolves", (1,)),
    ],
)
def test_the_tanner_wins_alone_or_beside_the_village(night, votes, team, winners):
    outcome = voted(night, busy(night), *votes).outcome
    assert (outcome.team, outcome.winners) == (team, winners)
    assert outcome.scores == tuple(int(seat in winners) for seat in range(5))


def test_possible_roles_lists_the_deals_of_the_seats(night):
    robber = hr.possible_roles(busy(night).observe(2))
    assert {deal[0:3:2] for deal in robber} == {("werewolf", "robber")}
    assert len(robber) == 6 * 5 * 4  # Three seats take any of the six other cards, all different.
    seer = morning(night, seer=night.LookAtCentre(night.Centre.RIGHT)).observe(1)
    for deal in hr.possible_roles(seer):
        assert "tanner" not in deal
        assert deal.count("werewolf") <= 1


def test_samples_swap_cards_as_the_night_could_have(night):
    view, rng = busy(night).observe(3), random.Random(0)
    ends = [voted(night, hr.sample_state(view, rng), 1, 0, 0, 0, 0) for _ in range(200)]
    calm = [end for end in ends if not {"robber", "drunk"} & set(end.roles)]
    assert calm
    assert all(end.outcome.roles[1:3] == end.roles[2:0:-1] for end in calm)
    assert any(end.outcome.roles[3] != "troublemaker" for end in ends)  # It may have been robbed.


def test_a_search_goes_by_the_card_that_it_probably_holds(night):
    seer = morning(night, seer=night.Look(0)).observe(1)
    picks = Counter(ISMCTS(300)(seer, random.Random(seed)).target for seed in range(5))
    assert picks.most_common(1)[0][0] == 0
    assert heuristic_bot(seer, random.Random(0)) in seer.legal_moves


def test_the_arena_counts_dealt_roles_and_every_team_that_won(night):
    bots = {"one": random_bot, "other": random_bot}
    results = tournament(night.OneNight(), bots, games=200, seed=0, keep_records=True)
    ends = [hr.loads(results.record(number)) for number in range(200)]
    for row in results.rows():
        end = ends[row["game"]]
        assert row["role"] == end.roles[row["seat"]]
        assert row["won"] == (row["seat"] in end.outcome.winners)
    tanners = [any(end.outcome.roles[s] == "tanner" for s in end.outcome.winners) for end in ends]
    assert sum(tanners) > sum(end.outcome.team == "tanner" for end in ends)
    assert results.win_rate("tanner").rate == pytest.approx(sum(tanners) / 200)


def test_a_batch_shows_no_seat_a_card_that_it_has_not_seen(night):
    numpy = pytest.importorskip("numpy")
    from hiddenroles.adapters.batch import Batch

    batch = Batch(night.OneNight(), 20, seed=0)
    rows = batch.reset()
    for _ in range(4):
        for features, table, seat in zip(rows.features, rows.table, rows.seat, strict=True):
            view = batch.state(table).observe(seat)
            assert numpy.allclose(features, encoding.features(view))
        rows = batch.step([numpy.flatnonzero(mask)[-1] for mask in rows.mask])


def test_a_choice_of_roles_is_checked_sorted_and_saved(night):
    game = hr.make("one_night", cards={"werewolf", "seer"})
    assert game.cards == (night.Role.SEER, night.Role.WEREWOLF)
    assert hr.make(**json.loads(json.dumps(hr.to_data(game)))) == game
    assert "seer" in hr.options_schema("one_night")["properties"]["cards"]["items"]["enum"]
    for cards in ["seer", "seer"], ["villager"], ["witch"], "seer", 3:
        with pytest.raises(hr.SetupError):
            night.OneNight(cards=cards)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("self.table.phase = Phase.DAY", "self.table.phase, self.table.dead = Phase.DAY, LEAK"),
        ("return self.table.phase is Phase.DAY", "return self.spare_roles[0] is not Role.SEER"),
        ("for seat in range(self.game.players)}", "for seat in range(5) if seat not in LEAK}"),
    ],
)
def test_a_leak_in_one_night_is_caught(example, old, new):
    new = new.replace("LEAK", "tuple(sorted(self.holders(Role.TANNER)))")
    with pytest.raises(AssertionError, match=r"guarantee [45]|inference"):
        check_game(example("one_night", old, new).OneNight())


def test_swapping_needs_to_be_declared(example):
    game = example("one_night", "ClassVar[bool] = False", "ClassVar[bool] = True").OneNight()
    with pytest.raises(hr.SetupError, match="RELIABLE_ROLES = False"):
        [finished(game, seed) for seed in range(9)]


#: Werewolf with a drunk, who is shown the seer's card and sees roles that are drawn by lot.
DRUNK = (
    *("    WOLF = auto()\n", "    WOLF = auto()\n    DRUNK = auto()\n"),
    *("(Role.SEER,) * self.game.seer", "(Role.SEER, Role.DRUNK)"),
    *("if self.roles[seat] is Role.SEER:", "if self.roles[seat] in (Role.SEER, Role.DRUNK):"),
    "self.show_role(move.target, to=seat)",
    "drawn, _ = self.chance('vision').choice(self.cast())\n"
    "                drunk = self.roles[seat] is Role.DRUNK\n"
    "                self.show_role(move.target, to=seat, role=drawn if drunk else None)",
    "    def team_of(",
    "    RELIABLE_ROLES = False\n\n"
    "    def apparent_role(self, role):\n"
    "        return Role.SEER if role is Role.DRUNK else role\n\n"
    "    def team_of(",
    "authoring.register(Werewolf, Rules, View,",
    "KINDS = authoring.RoleSeen, authoring.RoleRevealed  # At the deal, and later.\n"
    "class Belief(authoring.Belief):\n"
    "    def learn(self, event):\n"
    "        if isinstance(event, KINDS[event.step > 0]):\n"
    "            self.deals.allow(event.seat, [event.role])\n\n"
    "authoring.register(Werewolf, Rules, View, inference=Belief,",
)


def test_a_drunk_takes_himself_for_the_seer_and_inference_keeps_the_truth(werewolf):
    game = werewolf(*DRUNK).Werewolf(players=6)
    end = finished(game, 0)
    assert f"- In truth, Seat {end.roles.index('drunk')} is a drunk." in text.recap(end)
    misled = 0
    for seed in range(8):
        for state in list(random_states(game, seed))[:-1:3]:
            drunk = state.roles.index("drunk")
            view = state.observe(drunk)
            assert view.role == ("seer" if drunk in state.table.alive else "drunk")
            misled += any(
                known not in (None, state.roles[seat])
                for seat, known in enumerate(view.known_roles)
                if seat != drunk
            )
            for seat in viewers(game):
                assert state.roles in hr.possible_roles(state.observe(seat))
            sent = hr.view_from_data(hr.to_data(view))
            assert hr.sample_state(sent, random.Random(0)).observe(drunk) == view
    assert misled
    first = game.start(0)
    own = {
        deal[first.roles.index("seer")]
        for deal in hr.possible_roles(first.observe(first.roles.index("seer")))
    }
    assert own == {"seer", "drunk"}
    check_game(game, deals=3)


def test_a_leak_to_the_drunk_is_caught(werewolf):
    game = werewolf(*DRUNK, "in (Role.SEER, Role.DRUNK):", "is Role.SEER:").Werewolf(players=6)
    with pytest.raises(AssertionError, match=r"can tell by view\.legal_moves"):
        check_game(game)
