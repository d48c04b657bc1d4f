"""Ways to say what one step of any game showed, and to whom."""

import attrs
import pytest

import hiddenroles as hr


def latest(state, seat):
    """Return what a viewer learned in the last step, comparable with events made in a test."""
    events = state.observe(seat).events
    return [attrs.evolve(event, step=0) for event in events if event.step == state.step]


def announced(state):
    """Return the public events of the last step."""
    events = latest(state, None)
    assert not any(event.private for event in events)
    return events


def told(state):
    """Return the private events of the last step, for each seat that got any."""
    heard = {
        seat: [event for event in latest(state, seat) if event.private]
        for seat in range(state.game.players)
    }
    return {seat: events for seat, events in heard.items() if events}


def play(state, *moves):
    """Apply moves in steps that wait for one seat each."""
    for move in moves:
        (seat,) = state.to_act
        state = state.apply(seat, move)
    return state


def choices(state, kind=object, seat=None):
    """Return the legal moves of one class, of a seat or of the only one that is to act."""
    if seat is None:
        (seat,) = state.to_act
    return {move for move in state.legal_moves(seat) if isinstance(move, kind)}


def default(state, seat=None):
    """Return the move that a turn timer plays."""
    if seat is None:
        (seat,) = state.to_act
    return state.observe(seat).default_move


def refusal(state, seat, move):
    """Return the error for a move that must be refused."""
    with pytest.raises(hr.IllegalMoveError) as caught:
        state.apply(seat, move)
    return caught.value


def knows(state, viewer):
    """Return the roles that a viewer has been shown, by seat."""
    return {seat: role for seat, role in enumerate(state.observe(viewer).known_roles) if role}


def speakers(state):
    """Return the seats that may talk."""
    return [seat for seat in range(state.game.players) if state.may_speak(seat)]


def ending(state):
    """Return the winning team and the reason, once sure that the game has fully stopped."""
    assert (state.table.phase, state.to_act, speakers(state)) == ("over", (), [])
    last = announced(state)[-1]
    assert (type(last).__name__, last.team, last.reason) == (
        "GameEnded",
        state.outcome.team,
        state.outcome.reason,
    )
    return state.outcome.team, state.outcome.reason
