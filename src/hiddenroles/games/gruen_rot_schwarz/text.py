"""Grün Rot Schwarz in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from hiddenroles import authoring
from hiddenroles.core.model import Said
from hiddenroles.games.gruen_rot_schwarz import events, moves
from hiddenroles.games.gruen_rot_schwarz.game import GruenRotSchwarz, View
from hiddenroles.games.gruen_rot_schwarz.model import (
    COOLDOWN,
    FIRST_NIGHT,
    ActionCard,
    Colour,
    Phase,
    Reason,
    Role,
    Team,
)
from hiddenroles.text.english import counted, sections, series, spellings
from hiddenroles.text.forms import NO, PASS, YES, Form
from hiddenroles.text.names import Roster

ROLES = {
    Role.ALIEN: "an alien",
    Role.HUMAN: "a human",
    Role.DETECTIVE: "the Detective",
    Role.ACTIVIST: "the Activist",
    Role.SCIENTIST: "the Scientist",
}
ENDINGS = {
    Reason.DICE_TOTAL: "The aliens won: the total went over the limit.",
    Reason.EARTH_EMPTIED: "The aliens won: nobody else is alive.",
    Reason.ALIENS_ELIMINATED: "Humanity won: both aliens are eliminated.",
    Reason.ALL_CONVERTED: "The activists won: everyone alive has a token or is on their team.",
}
TASKS = {
    Phase.DISCUSSION: "close the discussion",
    Phase.OFFER: "accept or refuse the token",
    Phase.VOTE: "vote a player out",
    Phase.SECOND_VOTE: "vote again after the tie",
    Phase.EVENING: "report the roll",
    Phase.NIGHT: "use a power or pass",
}
_TEAMS = {Team.ALIENS: "the aliens", Team.HUMANITY: "humanity", Team.ACTIVISTS: "the activists"}


class Words(authoring.Words):
    roles = ROLES
    tasks = TASKS

    def form(self, move: moves.Move, who: Roster) -> Form:
        match move:
            case moves.Pass():
                return Form("Pass and do nothing", f"{PASS}, sleep, done, close discussion")
            case moves.OfferToken(seat):
                return Form(f"Offer a token to {who(seat)}", "offer", "token, openly", (seat,))
            case moves.AnswerOffer(accept):
                sentence = f"{'Accept' if accept else 'Refuse'} the token"
                verbs = f"{YES}, take" if accept else f"{NO}, not take, not want"
                return Form(sentence, verbs, "token, offer, answer")
            case moves.VoteOut(seat):
                return Form(
                    f"Vote out {who(seat)}", "vote, voting, eliminate", "out, against", (seat,)
                )
            case moves.Report(face):
                extras = "roll, rolled, face, die"
                return Form(
                    f"Report a roll of {face}", "report, say", extras, thing=spellings(face)
                )
            case moves.CheckRoll():
                return Form("Check the reported roll", "check", "reported, report, roll, die")
            case moves.Investigate(seat):
                return Form(f"Investigate {who(seat)}", "investigate, check", "role", (seat,))
            case moves.Murder(seat):
                return Form(f"Murder {who(seat)}", "murder, kill", seats=(seat,))
            case moves.GiveToken(seat):
                return Form(f"Give a token to {who(seat)}", "give, leave", "token", (seat,))
        assert_never(move)

    def event(self, e: events.Event, who: Roster) -> str:
        assert not isinstance(e, Said)  # Talk is told alike in every game.
        match e:
            case events.RoleDealt():
                return f"You are {ROLES[e.role]}."
            case events.RoleSeen():
                return f"You learned that {who(e.seat)} is {ROLES[e.role]}."
            case events.RoleRevealed():
                return f"Everyone saw that {who(e.seat)} is {ROLES[e.role]}."
            case events.DayStarted():
                return f"Day {e.day} began."
            case events.TokenOffered():
                return f"{who(e.seat)} offered a token to {who(e.target)}."
            case events.OfferAnswered():
                return f"{who(e.seat)} {'accepted' if e.accepted else 'refused'} the token."
            case events.Converted():
                return "You have joined the activists, and now win with them."
            case events.Voted():
                return _voted(e, who)
            case events.VoteSkipped():
                return "There is no vote today, as yesterday's eliminated a player."
            case events.Reshuffled():
                return f"The action cards were shuffled into a new deck of {e.draw_size}."
            case events.CardTurned():
                return f"{who(e.roller)} turned up a {_card(e.card)} card, and rolled in secret."
            case events.DieRolled():
                return f"Your true roll was {e.face}."
            case events.Reported():
                report = f"{who(e.roller)} reported a roll of {e.face}"
                return f"{report}, which added {e.added} for a total of {e.total}."
            case events.NightStarted():
                return f"Night {e.night} fell."
            case events.RollChecked():
                verdict = "false" if e.falsified else "true"
                return f"You learned that the roll which {who(e.roller)} reported was {verdict}."
            case events.TokenFound():
                return f"{who(e.seat)} was given a token in the night."
            case events.VictimChosen():
                named = [
                    f"{who(s)} named {who(v)}" for s, v in enumerate(e.choices) if v is not None
                ]
                return f"The aliens' victim is {who(e.victim)}: {series(named)}."
            case events.Murdered():
                return f"{who(e.seat)} was murdered in the night."
            case events.MurderFailed():
                return "The aliens tried to murder the Activist, and failed."
            case events.GameEnded():
                return ENDINGS[e.reason]
        assert_never(e)

    def table(self, view: View, who: Roster) -> Iterator[str]:
        t = view.table
        running = view.outcome is None
        if view.team is not None:
            yield f"Your team is {_TEAMS[view.team]}."
        if running and view.next_power_night is not None and view.seat in t.alive:
            yield f"You can next use your power on night {max(view.next_power_night, t.day)}."
        time = {Phase.EVENING: "Evening", Phase.NIGHT: "Night"}.get(t.phase, "Day")
        yield f"{time} {t.day}. The total is {t.total}; the aliens win above {view.game.limit}."
        if t.phase is Phase.DISCUSSION and t.day < t.next_vote_day:
            yield "There is no vote today."
        if running and t.card is not None and t.roller is not None:
            if t.reported is None:
                yield f"The card is {_card(t.card)}."
            else:
                yield f"{who(t.roller)} last reported {t.reported}, for a {_card(t.card)} card."
        if view.roll is not None:
            yield f"Your true roll is {view.roll}."

    def notes(self, view: View, seat: int) -> Iterator[str]:
        if seat not in view.table.alive:
            yield "eliminated"
        if seat in view.table.tokens:
            yield "has a token"

    def rules(self, game: GruenRotSchwarz) -> str:
        return _rules(game)


def _card(card: ActionCard) -> str:
    return f"{card.colour} {card.modifier:+}"


def _voted(e: events.Voted, who: Roster) -> str:
    parts = [
        "The vote was tied." if e.eliminated is None else f"{who(e.eliminated)} was voted out."
    ]
    for target, _ in Counter(vote for vote in e.votes if vote is not None).most_common():
        voters = [seat for seat, vote in enumerate(e.votes) if vote == target]
        parts.append(f"Against {who(target)}: {who.all(voters)}.")
    return " ".join(parts)


def _die(game: GruenRotSchwarz, colour: Colour) -> str:
    faces = sorted(game.dice[colour])
    in_a_row = len(faces) > 2 and faces == list(range(faces[0], faces[-1] + 1))
    shows = f"{faces[0]} to {faces[-1]}" if in_a_row else series(map(str, faces), "or")
    copies = Counter(card.modifier for card in game.cards if card.colour is colour)
    cards = series(f"{count} of {modifier:+}" for modifier, count in sorted(copies.items()))
    return f"\n - The {colour} die shows {shows}. Its cards: {cards}."


def _rules(game: GruenRotSchwarz) -> str:
    dice = "".join(_die(game, colour) for colour in Colour if colour in game.dice)
    again = {role: f"again {nights} nights later" for role, nights in COOLDOWN.items()}
    return sections(
        f"""
        {game.title}, for {game.players} players in three teams: the aliens (2 aliens), humanity
        ({counted(game.players - 5, "human")} and the Detective) and the activists (the Activist
        and the Scientist). Roles are
        secret. The aliens meet when the first night begins; nobody else knows a teammate. An
        eliminated player's role is shown, and they no longer move or talk. The living talk by day
        only, and may lie.
        """,
        f"""
        The first of these that holds ends the game. Each winner, dead or alive, scores 2, and if
        the activists win, each member of humanity scores 1.
        - The aliens win if the dice total exceeds {game.limit}, or only aliens are alive.
        - The activists win if everyone alive but the Activist holds a token, or everyone alive is
          on their team.
        - Humanity wins if no alien is alive.
        """,
        """
        Each day:
        - Everyone passes to close the discussion. The Activist may instead offer a player a token,
          which shows the Activist's role to all. That player openly accepts or refuses it.
        - Everyone votes at once for another player to eliminate, and the votes are then shown.
          Whoever has the most is out. A tie is voted on once more, and a second tie spares
          everyone. There is no vote on the day after a vote has eliminated someone.
        - In the evening the next living seat turns up an action card, rolls the die of its colour
          in secret, and reports the roll. A member of humanity must report it truly; anyone else
          may name any face of that die. The report plus the card's modifier, but at least 1, is
          added to the total.
        """,
        f"""
        At night everyone moves at once and in secret, and anyone may pass:
        - The Scientist may learn whether that evening's report was false, and
          {again[Role.SCIENTIST]}.
        - The Detective may see a player's role, and {again[Role.DETECTIVE]}.
        - The aliens may murder a player, and {again[Role.ALIEN]}. One alien's word is enough, and
          chance decides between two victims. The Activist cannot be murdered: everyone hears of a
          failed attempt, and the aliens learn who it is and need not wait.
        - From night {FIRST_NIGHT[Role.ACTIVIST]} the Activist may give a player a token, and
          {again[Role.ACTIVIST]}, but not on the night after an offer was accepted. Everyone sees
          the token, but not who gave it.
        """,
        """
        A human or the Detective who gets a token joins the activists, and keeps their role and
        power. An alien or the Scientist keeps both the token and their team.
        """,
        f"The deck has {counted(len(game.cards), 'action card')}, each with a modifier:{dice}",
    )
