"""Words that are declared beside a move or an event, and the plain ones for what has none."""

from enum import StrEnum
from importlib import import_module

import attrs
import pytest

import hiddenroles as hr
from hiddenroles import authoring, svg, text
from hiddenroles.authoring import Seat, wording
from hiddenroles.games import secret_hitler as sh
from tests.text.tables import NAMES

GAMES = ["resistance", "secret_hitler", "gruen_rot_schwarz", "secret_night"]


@wording("{seat} kept {coins}.", when={"to": None}, routine=True)
@authoring.event("{seat} paid {to} {coins}.")
class Paid(authoring.BaseEvent):
    seat: Seat
    to: Seat | None
    coins: int


@wording("Pardon {target}, for good", hint="{target} may vote again.")
@attrs.frozen
class Pardon(authoring.BaseMove):
    target: Seat


@attrs.frozen
class Bribe(authoring.BaseMove):
    """Buy a vote."""

    target: Seat


def changed(value, **fields):
    """Return a view or a table with other fields, and of a subclass if any of those is new."""
    old = {f.alias: getattr(value, f.name) for f in attrs.fields(type(value)) if f.init}
    new = {name: attrs.field() for name in fields.keys() - old.keys()}
    body = {**new, "__annotations__": dict.fromkeys(new, int)}
    cls = attrs.frozen(kw_only=True)(type("Changed", (type(value),), body))
    return cls(**old | fields)


def extra(enum: type[StrEnum], value):
    """Return a member that the enum does not list, as a variant adds one."""
    member = str.__new__(enum, value)
    member._name_, member._value_ = value.upper(), value
    return member


def test_an_event_has_the_topmost_wording_that_holds():
    paid, kept = Paid(seat=0, to=1, coins=2), Paid(seat=0, to=None, coins=2)
    assert [text.describe(e, NAMES) for e in (paid, kept)] == ["Ann paid Ben 2.", "Ann kept 2."]
    assert [text.describe(e, NAMES, routine=False) for e in (paid, kept)] == ["Ann paid Ben 2.", ""]
    assert text.describe(paid, NAMES, language=text.theme({"paid": "owed"})) == "Ann owed Ben 2."


def test_a_wording_that_could_never_be_read_is_refused():
    with pytest.raises(hr.SetupError, match="no field 'victim'"):
        wording("Bribe", when={"victim": None})(Bribe)
    with pytest.raises(hr.SetupError, match="above the other decorator"):
        wording("Bribe")(type("Bare", (Bribe,), {}))
    with pytest.raises(hr.SetupError, match="A sentence"):
        wording(Bribe)


@pytest.mark.parametrize("name", GAMES)
def test_inherited_words_offer_and_read_a_new_move(name):
    view = hr.make(name).start(0).observe(0)
    view, names = changed(view, legal_moves=(Pardon(1), Bribe(2))), NAMES[: view.game.players]
    assert [(choice.label, choice.hint) for choice in text.menu(view, names).choices] == [
        ("Pardon Ben, for good", "Ben may vote again."),
        ("Bribe Cleo", "Buy a vote."),
    ]
    assert text.parse_move(view, "I will pardon ben for good", names) == Pardon(1)
    assert text.parse_move(view, "bribe cleo!", names) == Bribe(2)


@pytest.mark.parametrize("name", GAMES)
def test_inherited_words_and_pictures_name_a_new_phase_and_field(name):
    package, view = import_module(f"hiddenroles.games.{name}"), hr.make(name).start(0).observe(0)
    table = changed(view.table, phase=extra(package.Phase, "long_recess"), treasury=17)
    view = changed(view, table=table, bribes=23)
    for shown in text.describe(view), text.prompt(view), svg.render(view):
        assert all(part in shown for part in ("Phase: long recess", "Treasury: 17", "Bribes"))
    assert "- Bribes: 23." in text.briefing(view)


@pytest.mark.parametrize("name", GAMES)
def test_inherited_words_name_a_new_role_team_and_reason(name):
    package, game = import_module(f"hiddenroles.games.{name}"), hr.make(name)
    role, team = extra(package.Role, "anarchist"), extra(package.Team, "rebels")
    words = text.default.words_for(game)
    assert words.role(role) == "an anarchist"
    assert words.ending(team, extra(package.Reason, "coup")) == "Won by rebels: coup."
    view = game.start(0).observe(0)
    view = changed(view, role=role, team=team, known_roles=(role, *view.known_roles[1:]))
    assert text.briefing(view).startswith("You are an anarchist. Your team is rebels.")
    assert "Anarchist" in svg.render(view)


def test_inherited_words_and_pictures_name_a_new_power():
    view = sh.SecretHitler().start(0).observe(0)
    powers = (extra(sh.Power, "pardon"), *view.table.powers[1:])
    view = changed(view, table=changed(view.table, powers=powers))
    assert "gives a power: pardon." in text.describe(view)
    assert "Pardon" in svg.render(view)
