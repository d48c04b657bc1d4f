"""In seeded random play everything occurs, and no component is ever lost or doubled."""

import functools
import importlib
from collections import Counter
from typing import get_args

import pytest

import hiddenroles as hr
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests.helpers import random_states

# On the manor, random walkers hardly ever share a vehicle. Here they cannot avoid it.
COTTAGE = {
    "spaces": [
        {"name": name, "kind": kind, "outdoors": kind != "room", "x": x, "y": 0}
        for x, (name, kind) in enumerate(
            [
                ("blue", "entrance"),
                ("red", "entrance"),
                ("car", "car"),
                ("yard", "card"),
                ("den", "room"),
            ]
        )
    ],
    "paths": [["blue", "yard"], ["red", "yard"], ["red", "car"], ["red", "den"]],
    "windows": [["den", "yard"]],
}
GAMES = {
    "resistance": [r.Resistance(players, plots=True) for players in range(5, 11)] * 10
    + [r.Resistance(characters=["merlin", "percival"], plots=True, lady_of_the_lake=True)] * 80,
    "secret_hitler": [sh.SecretHitler(players, claims=True) for players in range(5, 11)] * 25,
    "secret_night": [
        *[sn.SecretNight(players) for players in range(3, 7)] * 4,
        *[sn.SecretNight(players, board=COTTAGE, hand_size=5) for players in range(3, 7)] * 4,
        *[sn.SecretNight(6, board=COTTAGE, deck=["car_key", "tea"] * 7)] * 6,
    ],
    "gruen_rot_schwarz": [
        grs.GruenRotSchwarz(),
        grs.GruenRotSchwarz(limit=150, cards=grs.CARDS[::8]),
    ]
    * 40,
}


@functools.cache
def played(name):
    """Return each game's states between steps."""
    return [
        list({state.step: state for state in reversed([*random_states(game, seed)])}.values())[::-1]
        for seed, game in enumerate(GAMES[name])
    ]


@pytest.mark.parametrize("name", GAMES)
def test_every_move_event_phase_and_reason_occurs(name):
    module = importlib.import_module(f"hiddenroles.games.{name}")
    moves, events, phases, reasons = set(), {hr.Said}, set(), set()
    for states in played(name):
        last = states[-1]
        moves.update(type(move) for frame in hr.replay(last) for move in frame.moves.values())
        for seat in range(last.game.players):
            events.update(map(type, last.observe(seat).events))
        phases.update(state.table.phase for state in states)
        reasons.add(last.outcome.reason)
    assert moves == set(get_args(module.Move))
    assert events == set(get_args(module.Event))
    assert (phases, reasons) == (set(module.Phase), set(module.Reason))


def news(states, seat=None):
    """Yield each state with the events that it added to a view."""
    events = states[-1].observe(seat).events
    for state in states:
        yield state, [event for event in events if event.step == state.step]


def test_in_the_resistance_every_plot_drawn_is_held_spent_or_on_its_way():
    for states in played("resistance"):
        drawn, spent = Counter(), Counter()
        for state, events in news(states):
            for event in events:
                if isinstance(event, r.PlotsDrawn):
                    drawn.update(event.plots)
                elif isinstance(event, r.PlotUsed | r.PlotDiscarded):
                    spent[event.plot] += 1
                elif isinstance(event, r.PlotTaken):
                    spent["take_responsibility"] += 1
            table = state.table
            held = Counter(plot for plots in (*table.plots, table.drawn_plots) for plot in plots)
            if table.phase in ("take_responsibility", "overheard_conversation", "open_up"):
                held[table.phase] += 1
            assert held + spent == drawn
        # A setup is refused if it stacks more of a plot than the deck has.
        state.game.start(0, setup=r.Setup(plots=list(drawn.elements())))


def test_in_secret_hitler_there_are_always_seventeen_tiles():
    for states in played("secret_hitler"):
        for state in states:
            table = state.table
            seats = {table.president, table.chancellor} - {None}
            held = sum(len(state.observe(seat).hand) for seat in seats)
            enacted = table.liberal_policies + table.fascist_policies
            assert table.draw_size + table.discard_size + held + enacted == 17


def test_in_secret_hitler_no_pile_yields_more_of_a_tile_than_is_left():
    for states in played("secret_hitler"):
        hands = {
            event.step: event.policies
            for seat in range(states[0].game.players)
            for event in states[-1].observe(seat).events
            if isinstance(event, sh.PoliciesDrawn)
        }
        in_play = Counter(liberal=6, fascist=11)
        pile = in_play.copy()
        for state, events in news(states):
            pile.subtract(hands.get(state.step, ()))
            for event in events:
                if isinstance(event, sh.Reshuffled):
                    pile = in_play.copy()
                elif isinstance(event, sh.PolicyEnacted):
                    in_play[event.policy] -= 1
                    pile[event.policy] -= event.chancellor is None
                assert min(pile.values()) >= 0
            assert pile.total() == state.table.draw_size


def test_in_secret_night_every_card_is_in_exactly_one_place():
    for states in played("secret_night"):
        game = states[0].game
        seats, deck = range(game.players), Counter(game.deck)
        left = {
            event.step: event
            for seat in seats
            for event in states[-1].observe(seat).events
            if isinstance(event, sn.CardLeft)
        }
        rooms = dict(zip(game.board.rooms, states[0].table.room_cards, strict=True))
        pile = None
        for state, events in news(states):
            table = state.table
            if table.phase == "leave":
                del rooms[table.positions[table.turn]]
            if event := left.get(state.step):
                rooms[event.room] = event.card
            placed = Counter([*rooms.values(), *table.discards, *table.cups])
            for seat in seats:
                placed.update(state.observe(seat).hand)
            assert placed <= deck
            assert (deck - placed).total() == table.draw_size
            if pile is not None and not any(isinstance(event, sn.Reshuffled) for event in events):
                assert deck - placed <= pile
            pile = deck - placed


def test_in_gruen_rot_schwarz_each_card_is_turned_once_between_reshuffles():
    for states in played("gruen_rot_schwarz"):
        deck = list(states[0].game.cards)
        for state, events in news(states):
            for event in events:
                if isinstance(event, grs.Reshuffled):
                    assert not deck
                    deck = list(state.game.cards)
                elif isinstance(event, grs.CardTurned):
                    deck.remove(event.card)
            assert len(deck) == state.table.draw_size
            assert len(set(state.table.tokens)) == len(state.table.tokens) <= 7
