"""What ``heuristic_bot`` says: what an innocent in its seat would, whatever its role."""

from random import Random

from hiddenroles.bots.believing import beliefs
from hiddenroles.bots.listening import statements_in
from hiddenroles.bots.model import Model
from hiddenroles.core.checks import check_random
from hiddenroles.core.events import BaseEvent, Said
from hiddenroles.core.view import View, check_view
from hiddenroles.inference.sampling import sample_state, sampler_of
from hiddenroles.talk import Accuse, Statement, Vouch, hidden_teams

#: How often it takes a turn to say what it could.
CHATTINESS = 0.5
#: How many times the odds on a seat must differ from those on an average one before it says so,
#: with a ground to give and with none.
CLEAR, VERY_CLEAR = 2, 30


def speak(view: View, rng: Random, /) -> Statement | None:
    """Return a statement, or mostly ``None``. It makes at most one a step, and repeats none."""
    check_view(view)
    check_random(rng)
    own = [e for e in view.events if isinstance(e, Said) and e.seat == view.seat]
    if (
        view.seat is None
        or not view.may_speak
        or view.outcome
        or (own and own[-1].step == view.step)
    ):
        return None
    made = [e.statement for e in own if isinstance(e.statement, Accuse | Vouch)]
    others = [statement for _, statement in statements_in(view)]
    reader = view.game._parts.part("beliefs")
    model = reader(view) if isinstance(reader, type) and issubclass(reader, Model) else None
    looks = [x for x in (model.looks() if model else ()) if all(y.ground != x[0] for y in made)]
    accused = Accuse(view.seat) in others and all(x.target != view.seat for x in made)
    if not (looks or accused) and rng.random() > CHATTINESS:
        return None
    # From here on it goes by a spectator's view, so its own secrets cannot show.
    public = sample_state(view, Random(0)).observe(None) if sampler_of(view).complete else None
    suspicion = beliefs(public)._suspicion(view.seat) if public else {}
    for event, seat in looks:
        lies = view.team in hidden_teams(view.game)
        guilt = suspicion if lies else beliefs(view)._suspicion(view.seat)
        return (Accuse if rng.random() < guilt.get(seat, 0) else Vouch)(seat, event)
    grounds: dict[tuple[type, int], BaseEvent] = {}
    for event in view.events:
        if model and not event.private and (sign := model.sign(event)):
            grounds |= {(Accuse if sign[0] else Vouch, seat): event for seat in sign[1]}
    ideas: list[tuple[type[Accuse | Vouch], int]] = []
    if accused and not (public and public.known_roles[view.seat]):
        ideas.append((Vouch, view.seat))
    mean = sum(suspicion.values()) / max(1, len(suspicion))
    for seat in sorted(suspicion, key=suspicion.__getitem__, reverse=True):
        guilty, innocent = suspicion[seat] * (1 - mean), (1 - suspicion[seat]) * mean
        kind = Accuse if guilty > innocent else Vouch
        bar = CLEAR if (kind, seat) in grounds else VERY_CLEAR
        if max(guilty, innocent) > bar * min(guilty, innocent) and others.count(kind(seat)) < 2:
            ideas.append((kind, seat))
    fresh = (idea for idea in ideas if all((type(x), x.target) != idea for x in made))
    return next((kind(seat, grounds.get((kind, seat))) for kind, seat in fresh), None)
