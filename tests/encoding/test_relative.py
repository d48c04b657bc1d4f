"""Seats counted from the viewer."""

import random

import attrs
import pytest

import hiddenroles as hr
from hiddenroles import encoding
from hiddenroles.games import resistance
from tests.helpers import SOME_GAMES, label, package_of

#: The field of each game's setup that names a seat.
FIRST = {"resistance": "leader", "secret_hitler": "president", "gruen_rot_schwarz": "roller"}
REGISTER = "authoring.register(Werewolf, Rules, View"


def assert_that_turning_changes_nothing(game, setup_class, by):
    """Play one game at two tables, of which the second has everyone `by` seats further on."""
    players, rng, roles = game.players, random.Random(by), game.start(by).roles

    def dealt(turn):
        first = {FIRST[game.name]: turn} if game.name in FIRST else {}
        seated = {(seat + turn) % players: role for seat, role in enumerate(roles)}
        return game.start(by, setup=setup_class(roles=seated, **first))

    def views(seat):
        return one.observe(seat), other.observe((seat + by) % players)

    def assert_alike(view, twin):
        assert encoding.features(view, relative=True) == encoding.features(twin, relative=True)
        assert encoding.features(view) != encoding.features(twin)

    one, other, victims = dealt(0), dealt(by), {}
    while one.outcome is None:
        view, twin = views(rng.choice(one.to_act))
        legal = encoding.legal_actions(view, relative=True)
        assert legal == encoding.legal_actions(twin, relative=True)
        moves = {action: encoding.move_of(view, action, relative=True) for action in legal}
        assert set(moves.values()) == set(view.legal_moves)
        action = rng.choice(legal)
        # A lot between two victims goes by their seats, so the killers agree.
        if type(moves[action]).__name__ in ("Murder", "Attack"):
            agreed = victims.setdefault(one.step, moves[action])
            action = next(action for action in legal if moves[action] == agreed)
        one = one.apply(view.seat, moves[action])
        other = other.apply(twin.seat, encoding.move_of(twin, action, relative=True))
        if rng.random() < 0.1:
            assert_alike(*views(view.seat))  # It may have a pending move.
    for seat in range(players):
        assert_alike(*views(seat))


@pytest.mark.parametrize("by", [1, 3])
@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_turning_the_table_changes_no_relative_feature_or_action_id(game, by):
    assert_that_turning_changes_nothing(game, package_of(game.name).Setup, by)


@pytest.mark.parametrize("by", [1, 3, 7])
def test_so_it_is_in_a_game_with_the_default_encoding(werewolf, by):
    ww = werewolf()
    assert_that_turning_changes_nothing(ww.Werewolf(), ww.Setup, by)


def test_seats_count_clockwise_from_the_viewer_and_for_a_spectator_from_seat_0():
    game = hr.make("resistance")
    state = game.start(0, setup=resistance.Setup(leader=3))
    me_and_next = encoding.all_moves(game).index(resistance.Propose([0, 1]))
    assert encoding.move_of(state.observe(4), me_and_next) == resistance.Propose([0, 1])
    assert encoding.move_of(state.observe(4), me_and_next, relative=True).seats == (0, 4)
    block = encoding.layout(game)["leader"]
    for seat, place in (3, 0), (2, 1), (4, 4), (None, 3):
        features = encoding.features(state.observe(seat), relative=True)
        assert features[block.start : block.stop].index(1) == place


def with_moves(werewolf, fields, moves):
    own = (
        f"class Own(authoring.Encoding):\n    def all_moves(self, game):\n        return {moves}\n"
    )
    return werewolf(
        'until morning."""\n',
        f'until morning."""\n\n    {fields}\n',
        REGISTER,
        f"{own}{REGISTER}, encoding=Own",
    )


@pytest.mark.parametrize(
    ("fields", "moves", "expected"),
    [
        ("near: Seats = ()", "[Sleep((s, s + 3)) for s in range(3)]", (1, 4)),
        ("near: tuple[Seat, ...] = ()", "[Sleep((s, (s + 2) % 6)) for s in range(6)]", (4, 0)),
        (
            "near: PerSeat[bool] = ()",
            "[Sleep(tuple(n == s for n in range(6))) for s in range(6)]",
            (False, False, False, False, True, False),
        ),
        ("hours: int = 0", "[Sleep(1)]", 1),
    ],
)
def test_a_move_turns_wherever_its_type_says_that_it_has_seats(werewolf, fields, moves, expected):
    view = with_moves(werewolf, fields, moves).Werewolf(6).start(0).observe(4)
    assert attrs.astuple(encoding.move_of(view, 0, relative=True)) == (expected,)


def test_a_list_of_moves_that_leaves_out_a_seat_is_refused(werewolf):
    view = with_moves(werewolf, "", "map(Attack, range(1, 8))").Werewolf().start(0).observe(4)
    assert encoding.move_of(view, 0).target == 1
    with pytest.raises(hr.SetupError, match="treat all seats alike"):
        encoding.move_of(view, 0, relative=True)


@pytest.mark.parametrize("action", [-1, 24, True, 1.0, "1", None])
def test_move_of_refuses_what_is_not_an_action_id(action):
    with pytest.raises(hr.IllegalMoveError, match="from 0 to 23"):
        encoding.move_of(hr.make("resistance").start(0).observe(1), action, relative=True)


def test_relative_is_a_flag():
    view = hr.make("resistance").start(0).observe(1)
    for call in encoding.features, encoding.legal_actions:
        with pytest.raises(hr.SetupError, match="True or False"):
            call(view, relative="no")
