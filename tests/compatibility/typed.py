"""What type checkers must know. It is checked, not run: each `ignore` marks a required error."""

# pyright: strict, reportUnnecessaryTypeIgnoreComment=true

import random
from typing import Any, TypeVar, assert_never, assert_type

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.bots import ISMCTS, heuristic_bot, random_bot
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn

rng = random.Random()
S = TypeVar("S")


def any_game(game: hr.Game, bot: hr.Bot) -> hr.View:
    state: hr.State = game.start()
    view: hr.View = state.apply(0, bot(state.observe(0), rng)).observe(0)
    assert_type(view.table, Any)
    assert_type(game.start().outcome, hr.Outcome | None)
    assert_type(hr.play(hr.make("resistance").start(), bot).outcome, hr.Outcome | None)
    return view


def loyal(view: r.View, rng: random.Random) -> r.Move:
    return rng.choice(view.legal_moves)


async def one_game() -> None:
    state = r.Resistance(players=7, plots=True).start(42, setup=r.Setup(roles={0: "spy"}))
    view = state.observe(0)
    assert_type(state, r.State)
    assert_type(state.game, r.Resistance)
    assert_type(state.table, r.Table)
    assert_type(state.table.phase, r.Phase)
    assert_type(state.apply(0, r.Propose([0, 1])).say(0, "Hi"), r.State)
    assert_type(state.apply_all({0: r.Vote(True)}), r.State)
    assert_type(view, r.View)
    assert_type(view.role, r.Role | None)
    assert_type(view.legal_moves, tuple[r.Move, ...])
    assert_type(view.events, tuple[r.Event, ...])
    assert_type(hr.play(state, loyal), r.State)
    assert_type(hr.play(state, [loyal, None, random_bot, heuristic_bot, ISMCTS(9)]), r.State)
    assert_type(await hr.play_async(state, {0: loyal}), r.State)
    assert_type(hr.sample_state(view, rng), r.State)
    assert_type(hr.reconstruct(state.game, view.events, rng, seat=0), r.State)
    assert_type(hr.timeline(state)[0][0], int | None)
    assert_type(hr.possible_roles(view), tuple[tuple[r.Role, ...], ...])
    assert_type(hr.playout(state, rng).team, r.Team | None)
    assert_type(next(hr.replay(state)).state, r.State)
    assert_type(text.parse_move(view, "yes"), r.Move)
    assert_type(heuristic_bot(view, rng), r.Move)
    any_game(state.game, loyal)

    state.apply(0, sh.Vote(True))  # type: ignore[arg-type]
    state.game.start(setup=sh.Setup())  # type: ignore[arg-type]
    print(view.hand)  # type: ignore[attr-defined]


def the_others() -> None:
    assert_type(sh.SecretHitler().start().observe(0).hand, tuple[sh.Policy, ...])
    assert_type(sh.Discard("fascist").policy, sh.Policy)
    assert_type(sn.SecretNight(deck=["money"]).start().table, sn.Table)
    assert_type(grs.GruenRotSchwarz().start().observe(None).roll, int | None)


def from_a_client(data: object, state: hr.State, either: r.State | sh.State) -> None:
    assert_type(hr.move_from_data(r.Resistance(), data), r.Move)
    assert_type(hr.move_from_data(sh.SecretHitler(), data), sh.Move)
    assert_type(hr.move_from_data(sn.SecretNight(), data), sn.Move)
    assert_type(hr.move_from_data(grs.GruenRotSchwarz(), data), grs.Move)
    assert_type(hr.outcome_from_data(r.Resistance(), data), hr.Outcome[r.Team, r.Reason, r.Role])
    r.Resistance().start().apply(0, hr.move_from_data(sh.SecretHitler(), data))  # type: ignore[arg-type]
    # Code for several games is as free as it was.
    assert_type(hr.move_from_data(hr.make("resistance"), data), Any)
    state.apply(0, hr.move_from_data(state.game, data))
    either.apply(0, hr.move_from_data(either.game, data))


def generic(game: hr.Game[S, Any], data: object) -> S:
    print(hr.move_from_data(game, data).seats)
    return game.start()


def for_every_game(state: hr.State, seat: hr.Seat, move: hr.Move, event: hr.Event) -> None:
    assert_type(seat, int)
    assert_type((event.step, event.private), tuple[int, bool])
    for_every_game(state.apply(seat, move), 0, sh.Pass(), r.GameStarted(leader=0))
    for_every_game(state, 0, event, event)  # type: ignore[arg-type]


def every_event(event: r.Event) -> None:
    match event:
        case r.MissionEnded():
            assert_type(event.failures, int)
        case hr.Said() | r.RoleDealt() | r.RoleSeen() | r.GameStarted() | r.GameEnded():
            pass
        case r.Proposed() | r.Voted() | r.VotedOpenly():
            pass
        case r.MissionCardPlayed() | r.MissionCardRevealed() | r.MissionCardSeen():
            pass
        case r.PlotsDrawn() | r.PlotGiven() | r.PlotUsed():
            pass
        case r.PlotKept() | r.PlotTaken() | r.PlotDiscarded():
            pass
        case r.TeamSeen() | r.CandidatesSeen() | r.Examined() | r.RoleRevealed() | r.Assassinated():
            pass
        case _:
            assert_never(event)


def not_every_event(event: r.Event) -> None:
    match event:
        case r.MissionEnded():
            pass
        case _:
            assert_never(event)  # type: ignore[arg-type]


async def slow(view: r.View, rng: random.Random) -> r.Move:
    return loyal(view, rng)


async def save(state: r.State) -> None:
    await hr.play_async(state, slow, on_state=save)
