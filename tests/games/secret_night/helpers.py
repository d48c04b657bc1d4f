"""Short ways into a game of Secret Night. Cards are written as names with spaces between."""

from hiddenroles.games import secret_night as sn
from tests.games.helpers import choices, play

CHIEF, THIEF, PARTNER, OFFICER, SPY = range(5)
ROLES = ["chief", "thief", "thief", "officer", "spy"]
ROOMS = "money map car_key balaclava handcuffs steak"


def cards(text):
    return tuple(text.split())


def start(hands=None, *, pile="", roles=ROLES, seed=0, **options):
    """Deal a game whose deck is just these cards. Cameras fill all hands to the same size."""
    held = [cards((hands or {}).get(seat, "")) for seat in range(len(roles))]
    size = max(map(len, held))
    deck = [*cards(ROOMS)]
    chief = roles.index("chief")
    for hand in held[chief:] + held[:chief]:
        deck += [*hand, *["camera"] * (size - len(hand))]
    deck += cards(pile)
    game = sn.SecretNight(len(roles), deck=deck, hand_size=size, **options)
    return game.start(seed, setup=sn.Setup(roles, deck))


def distances(goal):
    """Return the steps from each space to a goal, on the manor's paths and not through blue."""
    found, queue = {goal: 0}, [goal]
    for space in queue:
        for path in sn.MANOR.paths:
            if space in path and (other := path[path[0] == space]) not in found:
                found[other] = found[space] + 1
                queue += [other] * (other != "blue")
    return found


def head_for(state, goal):
    """Play a turn that only walks towards a space."""
    steps = distances(goal)
    if state.table.phase == "enter":
        state = play(state, sn.Enter(min("blue", "red", key=lambda name: steps.get(name, 99))))
    walk = min(choices(state, sn.Walk), key=lambda move: (steps.get(move.to, 99), move.to))
    return play(state, walk, sn.EndTurn())


def scene(turn, places=None, hands=None, **options):
    """Return a game at the start of a seat's turn, with pawns in these places or else on blue."""
    state = start(hands, **{"rounds": 30, **options})
    goals = tuple((places or {}).get(seat, "blue") for seat in range(state.game.players))
    while (state.table.turn, state.table.positions) != (turn, goals):
        state = head_for(state, goals[state.table.turn])
    return state


def stay(state):
    """Walk to the pawn's own space."""
    if state.table.phase == "enter":
        state = play(state, sn.Enter("red"))
    return play(state, sn.Walk(state.table.positions[state.table.turn]))


def end_turn(state):
    return play(stay(state) if state.table.walk_owed else state, sn.EndTurn())


def turn_of(state, seat):
    """End this turn, and let all stand still until a seat's next."""
    state = end_turn(state)
    while state.table.turn != seat:
        state = end_turn(state)
    return state


def hand(state, seat):
    held = state.observe(seat).hand
    assert len(held) == state.table.hand_sizes[seat]
    return " ".join(held)


def reach(state, kind=sn.Walk):
    return {move.to for move in choices(state, kind)}
