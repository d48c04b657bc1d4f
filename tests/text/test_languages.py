"""The catalogs are whole, and each language can be played in."""

import gettext
import io
import re

import pytest

import hiddenroles as hr
from hiddenroles import svg, text
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.text import patterns, phrases
from tests.helpers import ALL_GAMES, finished
from tests.text import catalogs
from tests.text.tables import NAMES, names_for, sampled_views, varied_views

TRANSLATED = [language for language in text.LANGUAGES if language != "en"]
SOURCE = {(message.context, message.id) for message in catalogs.extracted() if message.id}
DRAGONS = {"Hitler": "the Dragon", "Fascist": "Cultist", "Fascists": "Cultists", "execute": "exile"}


def messages(path):
    return [message for message in catalogs.read(path) if message.id]


def places(message):
    return set(re.findall(r"\{(\w+)\}", message))


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def test_the_template_has_the_messages_of_the_source():
    assert {(m.context, m.id) for m in messages(catalogs.TEMPLATE)} == SOURCE


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalog_has_every_message_and_none_that_is_stale(language):
    found = messages(catalogs.path_of(language))
    assert {(m.context, m.id) for m in found} == SOURCE
    assert [m.id for m in found if m.fuzzy or not all(forms(m.string))] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_places_of_its_message(language):
    free = {*phrases.SHARED, "tile", "government", "mission", "number", "inverted"}
    for message in messages(catalogs.path_of(language)):
        english = forms(message.id)[-1]
        for translation in forms(message.string):
            differing = places(translation) ^ places(english)
            if message.context == "answer":
                patterns.compiled(translation)
                differing -= free
            assert not differing, translation
            assert translation.startswith("- ") == english.startswith("- "), translation


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalog_is_up_to_date(language):
    path = catalogs.path_of(language)
    shipped, fresh = path.with_suffix(".mo").read_bytes(), catalogs.compiled(catalogs.read(path))
    old, new = (gettext.GNUTranslations(io.BytesIO(mo))._catalog for mo in (shipped, fresh))
    assert old | {"": ""} == new | {"": ""}


def test_every_message_that_is_asked_for_is_in_the_catalogs():
    recorder = catalogs.Recorder()
    for view in sampled_views(0) + [finished(game, 1).observe(0) for game in ALL_GAMES[::9]]:
        for function in text.prompt, text.menu, text.briefing, svg.render:
            function(view, names_for(view), language=recorder)
    for name in hr.GAMES:
        hr.options_schema(name, language=recorder)
    assert len(recorder.asked) > 400
    assert recorder.asked <= SOURCE


@pytest.mark.parametrize(
    "language", [*text.LANGUAGES, text.theme(DRAGONS)], ids=[*text.LANGUAGES, "theme"]
)
def test_orders_and_labels_read_back_in_any_case(language):
    done = set()
    for view in varied_views():
        names = names_for(view)
        fresh = {kind_of(view, m): m for m in view.legal_moves if kind_of(view, m) not in done}
        done.update(fresh)
        for move in fresh.values():
            said = [text.describe(move, names, language=language)]
            said.append(text.default.words_for(view.game, names, language).label(view, move))
            for answer in said:
                assert text.parse_move(view, f"{answer.lower()}!", names, language=language) == move


def kind_of(view, move):
    values = hr.to_data(move).values()
    return view.table.phase, type(move), *(v for v in values if isinstance(v, bool | str | None))


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translated_prompt_has_no_line_in_english(language):
    for view in sampled_views(1)[TRANSLATED.index(language) :: 2]:
        english, other = (text.prompt(view, names_for(view), language=x) for x in ("en", language))
        assert not {*english.splitlines()} & {*other.splitlines()} - {""}


@pytest.mark.parametrize(
    ("language", "answer", "approve"),
    [
        ("de", "Ich stimme dafür", True),
        ("de", "ich bin dagegen", False),
        ("de", "Ich stimme nicht zu", False),
        ("de", "ja?", None),
        ("de", "Zug: ja\nMoment, doch nicht", None),
        ("es", "sí", True),
        ("es", "voto en contra", False),
        ("es", "no apruebo el equipo", False),
        ("es", "no rechazo", None),
        ("es", "¿sí", None),
        ("es", "si va Ben, sí", None),
    ],
)
def test_answers_are_read_in_the_language(language, answer, approve):
    state = res.Resistance().start(0, setup=res.Setup(leader=0)).apply(0, res.Propose([0, 1]))
    if approve is None:
        with pytest.raises(hr.DecodeError) as caught:
            text.parse_move(state.observe(2), answer, NAMES[:5], language=language)
        assert "answer with" not in str(caught.value)
    else:
        move = text.parse_move(state.observe(2), answer, NAMES[:5], language=language)
        assert move == res.Vote(approve)


def test_options_are_put_into_a_language_with_their_values_as_they_are():
    plain, german = (
        hr.options_schema("secret_hitler"),
        hr.options_schema("secret_hitler", language="de"),
    )
    powers = german["properties"]["powers"]
    assert powers["title"] == "Befugnisse"
    assert {"const": "execution", "title": "Hinrichtung"} in powers["items"]["oneOf"]
    for name, field in german["properties"].items():
        assert field["description"] != plain["properties"][name]["description"]
        assert field["default"] == plain["properties"][name]["default"]
    assert hr.options_schema("secret_hitler")["properties"]["powers"]["title"] == "Powers"


def test_a_name_is_reserved_by_the_language_that_it_is_told_in():
    names, dragons = ["Dragon", "Hitler"], text.theme(DRAGONS)
    for language, plain in ("en", "Dragon"), (dragons, "Hitler"), ("en", "Dragon"):
        told = [text.describe(sh.Execute(seat), names, language=language) for seat in (0, 1)]
        assert [name for name, line in zip(names, told, strict=True) if '"' not in line] == [plain]


def test_a_theme_replaces_its_terms_everywhere_but_in_names_and_talk():
    dragons, names = text.theme(DRAGONS), ["Ann", "Fascist fan", *NAMES[2:5]]
    start = sh.SecretHitler().start(0)
    for view in start.say(0, "Hitler!").observe(0), finished(sh.SecretHitler(), 1).observe(0):
        said = text.prompt(view, names, language=dragons) + svg.render(
            view, names, language=dragons
        )
        assert "Fascist fan" in said
        said = said.replace("Fascist fan", "").replace('"Hitler!"', "")
        assert not re.search("(?i)hitler|fascist", said)
    assert '"Hitler!"' in text.prompt(start.say(0, "Hitler!").observe(0), language=dragons)


def test_a_theme_lies_over_a_language_and_leaves_places_alone():
    themed = text.theme({"Hitler": "Drache", "seat": "x"}, language="de")
    german = text.describe(sh.ProvedNotHitler(seat=0), NAMES, language="de")
    assert text.describe(sh.ProvedNotHitler(seat=0), NAMES, language=themed) == german.replace(
        "Hitler", "Drache"
    )


@pytest.mark.parametrize("language", ["fr", "../de", None, 3])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(hr.SetupError, match="one of en, de, es"):
        text.rules(sh.SecretHitler(), language=language)


@pytest.mark.parametrize("terms", [["Hitler"], {"Hitler": ""}, {"Hitler": "a\nb"}, {3: "x"}])
def test_faulty_terms_are_refused(terms):
    with pytest.raises(hr.SetupError, match="term"):
        text.theme(terms)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("resistance", {"characters": ["assassin"]}),
        ("resistance", {"characters": ["morgana", "mordred", "oberon"]}),
        ("secret_hitler", {"powers": ["execution"] * 5}),
        ("secret_hitler", {"fascist_tiles": 6}),
        ("secret_night", {"hand_size": 9}),
        ("secret_night", {"players": 6, "rounds": 51}),
    ],
)
def test_options_that_do_not_go_together_are_refused_in_each_language(name, options):
    with pytest.raises(hr.SetupError) as caught:
        hr.make(name, **options)
    told = [text.describe(caught.value, language=language) for language in text.LANGUAGES]
    assert told[0] == str(caught.value)
    assert len(set(told)) == len(told)
    assert text.describe(hr.SetupError("{as given}"), language="de") == "{as given}"
