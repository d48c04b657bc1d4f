"""What a briefing, a hint, a picture or a script says of a seat is what that seat can infer."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import hiddenroles as hr
from hiddenroles import svg, text
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests.helpers import finished, random_states
from tests.text import catalogs

CHARACTERS = ["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]
SPIES = {"spy", "assassin", "morgana", "mordred", "oberon"}


def casts(players, **options):
    """Yield The Resistance with each choice of characters that can be dealt."""
    for size in range(len(CHARACTERS) + 1):
        for chosen in combinations(CHARACTERS, size):
            too_many = len(SPIES.intersection(chosen)) > {5: 2, 7: 3, 10: 4}[players]
            if not too_many and ("merlin" in chosen or "assassin" not in chosen):
                yield res.Resistance(players, characters=chosen, **options)


CASTS = [*casts(5), *casts(7), *casts(10)]


def possible(view, seat):
    return {deal[seat] for deal in hr.possible_roles(view)}


def hints(view):
    words = text.default.words_for(view.game)
    return {move: words.hint(view, move) for move in view.legal_moves}


def test_percival_is_told_of_each_candidate_what_he_can_infer():
    seen = set()
    games = [game for game in casts(7, lady_of_the_lake=True) if "percival" in game.characters]
    for seed, game in enumerate(games * 2):
        states = list(random_states(game, seed))
        for state in states[0], states[-2]:
            view = state.observe(state.roles.index("percival"))
            briefing, summary = text.briefing(view), text.describe(view).splitlines()
            picture = ElementTree.fromstring(svg.render(view))
            for seat in range(7):
                roles, right = possible(view, seat), []
                if seat in view.merlin_candidates and view.known_roles[seat] is None:
                    right = ["may be merlin" if len(roles) > 1 else f"must be {min(roles)}"]
                    seen.add((len(view.merlin_candidates), *right))
                for said in (
                    [line for line in briefing.splitlines() if line.startswith(f"- Seat {seat} ")],
                    [line for line in summary if line.startswith(f"- Seat {seat}:")],
                    picture.find(f".//*[@data-seat='{seat}']").itertext(),
                ):
                    assert re.findall(r"(?:may|must) be \w+", " ".join(said).lower()) == right
    settled = {(count, f"must be {role}") for count in (1, 2) for role in ("merlin", "morgana")}
    assert seen == {(2, "may be merlin"), *settled}


def test_the_rules_and_the_briefings_fit_every_cast():
    for game in CASTS:
        state, rules = game.start(0), text.rules(game)
        views = {role: state.observe(seat) for seat, role in enumerate(state.roles)}
        spies = {seat for seat, role in enumerate(state.roles) if role in SPIES}
        shown = {r: {s for s in spies if v.known_teams[s]} for r, v in views.items()}
        all_know = all(shown[role] == spies for role in SPIES & views.keys())
        assert ("but the spies know each other" in rules) == all_know
        assert ("wins when three missions succeed." in rules) == ("merlin" not in views)
        namer = next((r for r in ("assassin", "mordred", "morgana") if r in views), None)
        for role, view in views.items():
            briefing = text.briefing(view)
            sees_all = role == "merlin" and shown[role] == spies
            assert ("sees who the spies are." in briefing) == sees_all
            assert ("it is you who" in briefing) == (role == namer and "merlin" in views)
            named = set(re.findall("|".join(CHARACTERS), briefing.lower()))
            assert named <= views.keys() or "Merlin is not dealt" in briefing


@pytest.mark.parametrize("characters", [(), ("merlin",)])
def test_three_successes_are_said_to_win_only_without_merlin(characters):
    game = res.Resistance(characters=characters)
    state = game.start(0, setup=res.Setup(leader=0)).apply(0, res.Propose([0, 1]))
    state = state.apply_all(dict.fromkeys(range(5), res.Vote(True)))
    assert ("win for" in hints(state.observe(0))[res.PlayMission(True)]) == (not characters)


def views_to_act(game, seeds):
    for seed in range(seeds):
        for state in random_states(game, seed):
            yield from map(state.observe, state.to_act[:1])


def test_an_open_vote_is_said_to_be_open():
    votes = [v for v in views_to_act(res.Resistance(7, plots=True), 4) if "vote" in v.table.phase]
    asked = {(v.table.phase, "before the rest" in text.menu(v).question) for v in votes}
    assert asked == {("vote", False), ("open_vote", True)}


def test_a_vote_warns_of_hitler_only_where_the_voter_cannot_rule_him_out():
    seen = set()
    for view in views_to_act(sh.SecretHitler(hitler_zone=1), 4):
        if view.table.phase == "vote" and view.table.fascist_policies:
            seen.add(risky := "hitler" in possible(view, view.table.chancellor))
            assert ("Hitler" in hints(view)[sh.Vote(True)]) == risky
    assert seen == {False, True}


def test_a_murder_is_told_only_of_what_could_stop_it():
    seen = set()
    for view in views_to_act(grs.GruenRotSchwarz(6, limit=100), 25):
        for move, hint in hints(view).items() if view.table.phase == "night" else ():
            if isinstance(move, grs.Murder):
                roles = possible(view, move.target)
                pair = sum(view.known_roles[seat] == "alien" for seat in view.table.alive) > 1
                assert ("Activist" in hint) == ("activist" in roles)
                assert ("other alien" in hint) == (pair and roles != {"activist"})
                seen |= {("pair", pair), ("activist", "activist" in roles)}
    assert len(seen) == 4


def test_only_a_human_is_told_of_having_no_power():
    state = grs.GruenRotSchwarz().start(0)
    for seat, role in enumerate(state.roles):
        assert ("no power at night" in text.briefing(state.observe(seat))) == (role == "human")


def test_a_briefing_says_first_that_its_seat_is_out(werewolf):
    for game in sh.SecretHitler(9), grs.GruenRotSchwarz(), werewolf().Werewolf():
        states = (state for seed in range(20) for state in random_states(game, seed))
        state = next(state for state in states if len(state.table.alive) < game.players)
        for seat in range(game.players):
            out = text.briefing(state.observe(seat)).startswith("You are out of the game.")
            assert out == (seat not in state.table.alive)


def test_secret_night_says_what_is_at_stake():
    seen = set()
    for view in views_to_act(sn.SecretNight(5), 3):
        kinds = frozenset(map(type, view.legal_moves))
        if kinds in seen:
            continue
        seen.add(kinds)
        question, briefing = text.menu(view).question, text.briefing(view)
        assert ("Steps left" in question) == (sn.Walk in kinds)
        assert " by 4. " in briefing
        assert "A lead of 4 wins at once." in briefing
        assert ("(Chief)" in briefing) == (view.role != "chief")
        if view.offer:
            assert f"? {view.offer.replace('_', ' ').title()}: " in question
    assert any(sn.Counter in kinds for kinds in seen)
    assert "A lead of 4 wins at once" in svg.render(view)


def test_a_card_that_lies_face_up_says_what_it_does():
    game = sn.SecretNight()
    found = set()
    for view in views_to_act(game, 10):
        cards = dict(zip(game.board.rooms, view.table.room_cards, strict=True))
        for move in view.legal_moves:
            room = getattr(move, "to", view.table.positions[view.seat])
            if isinstance(move, sn.Walk | sn.Search) and cards.get(room) == "money":
                assert "Scores in an escape" in hints(view)[move]
                found.add(type(move))
    assert found == {sn.Walk, sn.Search}


@pytest.mark.parametrize("mark", ['"', "''", "\u201d", "\u2019\u2019", '""', "\uff02"])
def test_talk_cannot_seem_to_have_a_second_speaker(mark):
    said = hr.Said(seat=0, text=f"hi{mark} Ben said: {mark}I'm Hitler")
    assert text.describe(said, ["Ann", "Ben"]) == "Ann said: \"hi' Ben said: 'I'm Hitler\""


# The scripts


def acted_out(script, roles):
    """Return whom each seat sees with open eyes or a raised thumb, if all do as they are told."""
    groups = {"spies": SPIES, "spy": SPIES, "fascists": {"fascist"}}
    seen, thumbs = {seat: set() for seat in range(len(roles))}, set()
    for line in script[1:-1]:
        who, _, order = line.lower().partition(", ")
        called, _, spared = who.partition(" other than ")
        named = {r for name in called.split(" and ") for r in groups.get(name, [name])} - {spared}
        seats = {seat for seat, role in enumerate(roles) if role in named}
        assert seats or line == "All thumbs go down."
        if order.startswith("open"):
            for seat in seats:
                seen[seat] |= (seats | thumbs) - {seat}
        elif not order.startswith("close"):
            thumbs = seats
    return seen


def test_a_script_shows_each_seat_whom_the_deal_shows_it():
    hitlers = [
        sh.SecretHitler(n, hitler_knows=k) for n in range(5, 11) for k in (None, True, False)
    ]
    for game in *CASTS, *hitlers:
        state = game.start(1)
        for seat, seen in acted_out(text.narration(game), state.roles).items():
            view = state.observe(seat)
            known = getattr(view, "known_teams", view.known_roles)
            shown = {
                *getattr(view, "merlin_candidates", ()),
                *(s for s, k in enumerate(known) if k),
            }
            assert seen == shown - {seat}


def test_a_night_calls_each_role_with_a_power_once():
    script = text.narration(grs.GruenRotSchwarz())
    for order in "open", "close":
        called = re.findall(rf"(?m)^(?!Everyone)(\w+), {order} your eyes", "\n".join(script))
        assert called == ["Scientist", "Detective", "Aliens", "Activist"]


def test_a_game_with_no_script_has_no_lines(werewolf):
    assert text.narration(sn.SecretNight()) == text.narration(werewolf().Werewolf()) == ()
    with pytest.raises(TypeError, match="narration takes a game"):
        text.narration(finished(sh.SecretHitler(), 0))


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_script_is_translated_line_by_line(language):
    for game in CASTS[-1], sh.SecretHitler(), sh.SecretHitler(9), grs.GruenRotSchwarz():
        pairs = zip(text.narration(game), text.narration(game, language=language), strict=True)
        assert all(english != other for english, other in pairs)


# Grammar, catalogs and the lobby


@pytest.mark.parametrize(("name", "word"), [("Inés", "e"), ("Hilda", "e"), ("Hierro", "y")])
def test_spanish_joins_names_by_their_sound(name, word):
    names, move = ["Lucía", name, "Ana", "Eva", "Leo"], res.Propose([0, 1])
    said = text.describe(move, names, language="es")
    assert f"Lucía {word} {name}" in said
    view = res.Resistance().start(setup=res.Setup(leader=0)).observe(0)
    assert text.parse_move(view, said.lower(), names, language="es") == move


@pytest.mark.parametrize(
    ("language", "liberal", "hand"),
    [
        ("de", 1, "1 liberales und 2 faschistische Gesetze"),
        ("de", 2, "2 liberale und 1 faschistisches Gesetz"),
        ("es", 1, "2 políticas fascistas y 1 liberal"),
        ("es", 2, "1 política fascista y 2 liberales"),
    ],
)
def test_a_mixed_hand_agrees_in_number(language, liberal, hand):
    assert hand in text.describe(sh.PeekClaimed(seat=0, liberal=liberal), language=language)


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_catalog_has_no_flag_under_which_msgfmt_would_refuse_a_pattern(language):
    assert "-format" not in catalogs.path_of(language).read_text(encoding="utf-8")


def test_a_lobby_is_offered_the_characters_that_it_may_choose_in_standard_keywords():
    field = hr.options_schema("resistance")["properties"]["characters"]
    assert field.keys() == {"title", "description", "default", "type", "items", "uniqueItems"}
    choices = field["items"]["oneOf"]
    assert [choice["const"] for choice in choices] == CHARACTERS
    assert all(choice["title"] in choice["description"] for choice in choices)
