"""Table talk in words, with the statement that it may carry."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hiddenroles.core.events import BaseStatement, Said
from hiddenroles.core.statements import Accuse, ClaimRole, Vouch, plain_text

if TYPE_CHECKING:
    from hiddenroles.text.default import Words


def reported(words: Words, said: Said) -> str:
    """Return what a seat stated and on what ground, and then its own words, if it added any."""
    name, statement = words.who(said.seat), said.statement
    quotation = words.say("{name} said: {text}", name=name, text=words.quote(said.text))
    match statement:
        case ClaimRole(role):
            report = words.say("{name} claimed to be {role}.", name=name, role=words.role(role))
        case Accuse(said.seat):
            report = words.say("{name} confessed.", name=name)
        case Vouch(said.seat):
            report = words.say("{name} claimed to be innocent.", name=name)
        case Accuse(target):
            report = words.say("{name} accused {other}.", name=name, other=words.who(target))
        case Vouch(target):
            report = words.say("{name} vouched for {other}.", name=name, other=words.who(target))
        case _:
            return quotation
    report = _with_ground(words, report, statement)
    return report if said.text == plain_text(statement) else f"{report} {quotation}"


def stated(words: Words, statement: BaseStatement) -> str:
    """Return a statement as its speaker would say it."""
    match statement:
        case ClaimRole(role):
            sentence = words.say("I am {role}.", role=words.role(role))
        case Accuse(target):
            sentence = words.say("I accuse {name}.", name=words.who(target))
        case Vouch(target):
            sentence = words.say("I vouch for {name}.", name=words.who(target))
    return _with_ground(words, sentence, statement)


def _with_ground(words: Words, sentence: str, statement: BaseStatement) -> str:
    ground = getattr(statement, "ground", None)
    if ground is None:
        return sentence
    return words.say("{statement} Reason: {event}", statement=sentence, event=words.event(ground))
