"""The rules of Grün Rot Schwarz, in the order of play.

Each phase has an ``ask_`` function, which says who may play what, and a function that carries the
moves out.
"""

# mypy: disable-error-code="misc"
# The table is frozen to type checkers, but the rules get a writable copy: see core.world.World.

from __future__ import annotations

from hiddenroles.core.checks import whole
from hiddenroles.core.deal import deal_deck, deal_roles
from hiddenroles.core.errors import SetupError
from hiddenroles.core.frozen import cached, plus, put
from hiddenroles.core.model import each
from hiddenroles.core.seats import next_living, other_than
from hiddenroles.core.world import Choices, Stage
from hiddenroles.games.gruen_rot_schwarz.model import (
    CAST,
    COOLDOWN,
    FIRST_NIGHT,
    PLAYERS,
    Phase,
    Reason,
    Role,
    Setup,
    Table,
    Team,
    team_of,
)
from hiddenroles.games.gruen_rot_schwarz.moves import (
    AnswerOffer,
    CheckRoll,
    GiveToken,
    Investigate,
    Move,
    Murder,
    OfferToken,
    Pass,
    Report,
    VoteOut,
)
from hiddenroles.games.gruen_rot_schwarz.world import World, draft

PASS = (Pass(),)
CHECK = (CheckRoll(),)
ANSWERS = each(AnswerOffer, (False, True))


# The deal


def deal(w: World, setup: Setup) -> None:
    w.roles, rng = deal_roles(CAST, setup.roles, w.rng)
    w.deck = deal_deck(w.game.cards, setup.cards, "cards", rng)
    if setup.roller is not None:
        w.first_roller = whole(setup.roller, "roller", 0, PLAYERS - 1)
    w.fixed_rolls = setup.rolls or ()
    if len(w.fixed_rolls) > len(setup.cards or ()):
        raise SetupError("rolls needs cards for as many nights, since a card says which die it is")
    for face, card in zip(w.fixed_rolls, w.deck, strict=False):
        if face not in w.game.dice[card.colour]:
            raise SetupError(f"rolls has a {face} for the {card.colour} die, which has none")
    w.lay(Table(phase=Phase.DISCUSSION, day=1, alive=tuple(range(PLAYERS)), draw_size=len(w.deck)))
    show_roles(w)
    w.announce(draft.DayStarted(day=1))


def show_roles(w: World) -> None:
    """Everyone sees their own role and no other."""
    w.ready = tuple(map(FIRST_NIGHT.get, w.roles))
    for seat, role in enumerate(w.roles):
        w.tell(seat, draft.RoleDealt(role=role))


def show_role(w: World, seat: int, to: int) -> None:
    w.show_role(seat, to=to)
    w.tell(to, draft.RoleSeen(seat=seat, role=w.roles[seat]))


def reveal_role(w: World, seat: int) -> None:
    if w.reveal_role(seat):
        w.announce(draft.RoleRevealed(seat=seat, role=w.roles[seat]))


# The day


def without_token(table: Table, activist: int) -> tuple[int, ...]:
    return other_than(table.alive, activist, *table.tokens)


def ask_to_close(w: World) -> Choices:
    choices: dict[int, tuple[Move, ...]] = dict.fromkeys(w.table.alive, PASS)
    activist = w.roles.index(Role.ACTIVIST)
    if activist in choices:
        choices[activist] += each(OfferToken, without_token(w.table, activist))
    return choices


def close_discussion(w: World, *moves: Pass | OfferToken) -> None:
    for seat, move in zip(w.to_act, moves, strict=True):
        if isinstance(move, OfferToken):
            w.announce(draft.TokenOffered(seat=seat, target=move.target))
            reveal_role(w, seat)
            w.table.phase = Phase.OFFER
            w.table.asked = move.target
            return
    call_vote(w)


def ask_about_offer(w: World) -> Choices:
    assert w.table.asked is not None
    return {w.table.asked: ANSWERS}


def answer_offer(w: World, move: AnswerOffer) -> None:
    (seat,) = w.to_act
    w.announce(draft.OfferAnswered(seat=seat, accepted=move.accept))
    w.table.asked = None
    if move.accept:
        take_token(w, seat)
        wait(w, Role.ACTIVIST, until=w.table.day + 1)
    if not ended(w):
        call_vote(w)


def take_token(w: World, seat: int) -> None:
    if w.team_of(seat) is Team.HUMANITY:
        w.tell(seat, draft.Converted())
    w.table.tokens = plus(w.table.tokens, seat)


def call_vote(w: World) -> None:
    if w.table.day >= w.table.next_vote_day:
        w.table.phase = Phase.VOTE
    else:
        w.announce(draft.VoteSkipped())
        start_evening(w)


@cached(256)
def ballots(alive: tuple[int, ...]) -> Choices:
    return {seat: each(VoteOut, other_than(alive, seat)) for seat in alive}


def ask_for_votes(w: World) -> Choices:
    return ballots(w.table.alive)


def vote(w: World, *moves: VoteOut) -> None:
    votes: list[int | None] = [None] * PLAYERS
    counts = [0] * PLAYERS
    for seat, move in zip(w.to_act, moves, strict=True):
        votes[seat] = move.target
        counts[move.target] += 1
    most = max(counts)
    eliminated = counts.index(most) if counts.count(most) == 1 else None
    w.announce(draft.Voted(votes=tuple(votes), eliminated=eliminated))
    if eliminated is not None:
        eliminate(w, eliminated)
        w.table.next_vote_day = w.table.day + 2
        if not ended(w):
            start_evening(w)
    elif w.table.phase is Phase.VOTE:
        w.table.phase = Phase.SECOND_VOTE
    else:
        start_evening(w)


def eliminate(w: World, seat: int) -> None:
    w.table.alive = other_than(w.table.alive, seat)
    reveal_role(w, seat)


# The evening


def start_evening(w: World) -> None:
    roller = next_roller(w)
    if not w.deck:
        w.deck, _ = w.chance("reshuffle").shuffled(w.game.cards)
        w.announce(draft.Reshuffled(draw_size=len(w.deck)))
    card, w.deck = w.deck[0], w.deck[1:]
    if w.table.day <= len(w.fixed_rolls):
        w.roll = w.fixed_rolls[w.table.day - 1]
    else:
        w.roll, _ = w.chance("roll").choice(w.game.dice[card.colour])
    w.announce(draft.CardTurned(roller=roller, card=card))
    w.tell(roller, draft.DieRolled(face=w.roll))
    w.table.phase = Phase.EVENING
    w.table.roller = roller
    w.table.card = card
    w.table.reported = None
    w.table.draw_size = len(w.deck)


def next_roller(w: World) -> int:
    if w.table.roller is not None:
        return next_living(w.table.roller, w.table.alive)
    if w.first_roller is not None:
        return next_living(w.first_roller - 1, w.table.alive)
    return w.chance("roller").choice(w.table.alive)[0]


def may_falsify(team: Team) -> bool:
    return team is not Team.HUMANITY


def ask_for_report(w: World) -> Choices:
    roller, card = w.table.roller, w.table.card
    assert roller is not None
    assert card is not None
    faces = plus(w.game.dice[card.colour]) if may_falsify(w.team_of(roller)) else (w.roll,)
    return {roller: each(Report, faces)}


def report(w: World, move: Report) -> None:
    assert w.table.card is not None
    added = max(1, move.face + w.table.card.modifier)
    total = w.table.total + added
    w.announce(draft.Reported(roller=w.to_act[0], face=move.face, added=added, total=total))
    w.table.phase = Phase.NIGHT
    w.table.total = total
    w.table.reported = move.face
    if not ended(w):
        w.announce(draft.NightStarted(night=w.table.day))
        if w.table.day == 1:
            aliens_meet(w)


# The night


def aliens(w: World) -> tuple[int, int]:
    first = w.roles.index(Role.ALIEN)
    return first, w.roles.index(Role.ALIEN, first + 1)


def aliens_meet(w: World) -> None:
    one, other = aliens(w)
    for seat, viewer in (one, other), (other, one):
        if viewer in w.table.alive:
            show_role(w, seat, to=viewer)


def ask_at_night(w: World) -> Choices:
    choices: dict[int, tuple[Move, ...]] = dict.fromkeys(w.table.alive, PASS)
    for seat in w.table.alive:
        ready = w.ready[seat]
        if ready is not None and ready <= w.table.day:
            choices[seat] += powers(w, seat)
    return choices


def powers(w: World, seat: int) -> tuple[Move, ...]:
    role = w.roles[seat]
    if role is Role.ALIEN:
        return each(Murder, other_than(w.table.alive, *aliens(w)))
    if role is Role.DETECTIVE:
        return each(Investigate, other_than(w.table.alive, seat))
    if role is Role.ACTIVIST:
        return each(GiveToken, without_token(w.table, seat))
    return CHECK


def night(w: World, *moves: Move) -> None:
    table = w.table
    assert table.roller is not None
    named: dict[int, int] = {}
    for seat, move in zip(w.to_act, moves, strict=True):
        match move:
            case Pass():
                continue
            case Murder():
                named[seat] = move.target
                continue
            case CheckRoll():
                falsified = table.reported != w.roll
                w.tell(seat, draft.RollChecked(roller=table.roller, falsified=falsified))
            case Investigate():
                show_role(w, move.target, to=seat)
        rest(w, w.roles[seat])
    # The morning's news comes after, in a fixed order: by seat, it would tell who sits where.
    for move in moves:
        if isinstance(move, GiveToken):
            w.announce(draft.TokenFound(seat=move.target))
            take_token(w, move.target)
    if named:
        murder(w, named)
    if not ended(w):
        table.phase = Phase.DISCUSSION
        table.day += 1
        w.announce(draft.DayStarted(day=table.day))


def murder(w: World, named: dict[int, int]) -> None:
    victims = sorted(set(named.values()))
    victim = victims[0] if len(victims) == 1 else w.chance("victim").choice(victims)[0]
    living = [alien for alien in aliens(w) if alien in w.table.alive]
    choices = tuple(map(named.get, range(PLAYERS)))
    for alien in living:
        w.tell(alien, draft.VictimChosen(choices=choices, victim=victim))
    if w.roles[victim] is Role.ACTIVIST:
        w.announce(draft.MurderFailed())
        for alien in living:
            show_role(w, victim, to=alien)
    else:
        w.announce(draft.Murdered(seat=victim))
        eliminate(w, victim)
        rest(w, Role.ALIEN)


def rest(w: World, role: Role) -> None:
    wait(w, role, until=w.table.day + COOLDOWN[role])


def wait(w: World, role: Role, until: int) -> None:
    """Keep the power of a role, for both aliens alike, from being used before a night."""
    for seat in aliens(w) if role is Role.ALIEN else (w.roles.index(role),):
        w.ready = put(w.ready, seat, max(until, w.ready[seat] or 0))


# The end


@cached(1024)
def last_standing(
    roles: tuple[Role, ...], alive: tuple[int, ...], tokens: tuple[int, ...]
) -> tuple[Team, Reason] | None:
    """Return the first that holds of the three endings that depend on who is left."""
    living = [roles[seat] for seat in alive]
    if living.count(Role.ALIEN) == len(living):
        return Team.ALIENS, Reason.EARTH_EMPTIED
    tokenless = {roles[seat] for seat in alive if seat not in tokens}
    if tokenless <= {Role.ACTIVIST} or all(
        team_of(roles[seat], seat in tokens) is Team.ACTIVISTS for seat in alive
    ):
        return Team.ACTIVISTS, Reason.ALL_CONVERTED
    if Role.ALIEN not in living:
        return Team.HUMANITY, Reason.ALIENS_ELIMINATED
    return None


def ended(w: World) -> bool:
    """End the game if it is over, and return whether it is."""
    end = last_standing(w.roles, w.table.alive, w.table.tokens)
    if w.table.total > w.game.limit:
        end = Team.ALIENS, Reason.DICE_TOTAL
    if end is None:
        return False
    team, reason = end
    points = {Team.HUMANITY: int(team is Team.ACTIVISTS), team: 2}
    w.table.phase = Phase.OVER
    w.announce(draft.GameEnded(team=team, reason=reason))
    w.finish(team, reason, tuple([points.get(w.team_of(seat), 0) for seat in range(PLAYERS)]))
    return True


STAGES: dict[Phase, Stage] = {
    Phase.DISCUSSION: (ask_to_close, close_discussion),
    Phase.OFFER: (ask_about_offer, answer_offer),
    Phase.VOTE: (ask_for_votes, vote),
    Phase.SECOND_VOTE: (ask_for_votes, vote),
    Phase.EVENING: (ask_for_report, report),
    Phase.NIGHT: (ask_at_night, night),
}
