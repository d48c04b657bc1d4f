"""The Discord bot's command and lobby."""

import ast
import string

import pytest

pytest.importorskip("discord")
pytest.importorskip("resvg_py")

import hiddenroles as hr
from examples.discord_bot import words
from hiddenroles import text
from hiddenroles.games import resistance
from hiddenroles.registration.registry import SHIPPED
from tests.examples.discord_bot.world import ANN, BEN, CLEO, USERS, User, labels, read
from tests.helpers import ROOT


def refusal(click):
    (answer,) = click.answers
    assert answer.viewer == click.user
    return read(answer.content)


def test_the_host_sets_each_kind_of_option_and_the_game_has_them(world):
    lobby = world.play(ANN, "resistance")
    world.set(ANN, lobby, "Players", "7")
    world.set(ANN, lobby, "Plots", "yes")
    world.set(ANN, lobby, "Characters", "Merlin", "Assassin")
    world.set(ANN, lobby, "Time for a move", "5 min")
    assert "- Characters: Assassin, Merlin\n" in lobby.content
    assert "Seats that bots will fill: 6" in lobby.content
    world.press(ANN, lobby, "Start")
    expected = resistance.Resistance(players=7, plots=True, characters=["merlin", "assassin"])
    assert world.table().state.game == expected
    assert f"<t:{world.now + 300:.0f}:R>" in world.channel[-1].content
    assert labels(lobby) == ["My seat", "Rules"]


def test_what_fits_no_list_is_typed_and_a_bad_value_changes_nothing(world):
    lobby = world.play(ANN, "gruen_rot_schwarz")
    world.set(ANN, lobby, "Limit", "77")
    world.set(ANN, lobby, "Cards", '[{"colour": "red", "modifier": 1}]')
    assert "neither a number" in refusal(world.set(ANN, lobby, "Limit", "many"))
    assert "neither a number" in refusal(world.set(ANN, lobby, "Limit", "[" * 4000))
    assert "1000" in refusal(world.set(ANN, lobby, "Limit", "0")).replace(",", "")
    assert "**x**" not in world.set(ANN, lobby, "Limit", '"**x**"').answers[0].content
    game = world.table().game
    assert (game.limit, len(game.cards)) == (77, 1)
    assert "- Dice: standard\n- Cards: changed" in lobby.content


@pytest.mark.parametrize(("game", "language"), list(zip(SHIPPED, ["de", "es"] * 2, strict=True)))
def test_every_option_has_a_dialog_and_the_rules_arrive_whole(world, game, language):
    lobby = world.play(ANN, game, language=language)
    schema = hr.options_schema(game, language=language)["properties"]
    titles = [world.press(ANN, lobby, row).modal["title"] for row in labels(lobby)[4:]]
    assert titles[2:] == [option["title"] for name, option in schema.items() if name != "revision"]
    pages = world.press(BEN, lobby, labels(lobby)[3]).answers
    assert {page.viewer for page in pages} == {BEN.id}
    rules = text.rules(world.table().game, language=language)
    assert read(" ".join(page.content for page in pages)).split() == rules.split()


def test_a_lobby_has_the_suggested_options_and_refuses_in_its_language(world):
    lobby = world.play(ANN, "secret_hitler", language="de")
    assert world.table().game == hr.make("secret_hitler", claims=True)
    assert "und 12 insgesamt" in refusal(world.set(ANN, lobby, "Faschistische Gesetze", "6"))


def test_only_the_host_sets_and_starts_and_the_next_to_join_follows_them(world):
    lobby = world.play(ANN, "resistance")
    world.press(BEN, lobby, "Join")
    assert "Only the host" in refusal(world.press(BEN, lobby, "Start"))
    assert "Only the host" in refusal(world.press(BEN, lobby, "Players"))
    assert "no seat" in refusal(world.press(CLEO, lobby, "Leave"))
    dialog = world.press(ANN, lobby, "Players")
    world.press(ANN, lobby, "Leave")
    assert "Only the host" in refusal(world.fill_in(ANN, dialog, "6"))
    assert f"Playing: {BEN} (Player B)\n" in lobby.content
    world.press(BEN, lobby, "Start")
    assert world.channel[-1].pinged == {BEN.id}


def test_a_table_grows_as_people_join_at_once_until_the_game_has_no_more_seats(world):
    lobby = world.play(ANN, "secret_night")
    clicks = [world.press(user, lobby, "Join", settle=False) for user in [ANN, *USERS[1:7]]]
    world.settle()
    assert [a.content for c in clicks for a in c.answers if a.viewer] == ["The table is full."]
    assert [person.seat for person in world.table().people] == [0, 1, 2, 3, 4, 5]
    assert sum(str(user) in lobby.content for user in USERS) == 6
    assert "More people" in refusal(world.set(ANN, lobby, "Players", "5"))
    assert world.table().game.players == 6


def test_a_second_click_on_start_deals_no_second_game(world):
    lobby = world.play(ANN, "gruen_rot_schwarz")
    clicks = [world.press(ANN, lobby, "Start", settle=False) for _ in range(2)]
    world.settle()
    assert ["already begun" in c.answers[0].content for c in clicks].count(True) == 1
    assert world.transcript.count("Day 1 began.") == 1


def test_the_language_is_the_users_own_until_one_is_picked(world):
    user = User(ANN.id, "Ana", "es-419")
    lobby = world.play(user, "resistance")
    assert labels(lobby)[:3] == ["Unirse", "Salir", "Empezar"]
    world.set(user, lobby, "Idioma", "Deutsch")
    assert lobby.content.startswith("## Der Widerstand\nDabei:")
    world.press(user, lobby, "Starten")
    assert "Frist:" in world.channel[-1].content
    panel = world.seat(user)
    assert "Du bist" in panel.content
    assert b"Der Widerstand" in panel.files["table.png"]
    assert world.service.commands[0]["description_localizations"]["de"].startswith("Eröffne")


def test_a_choice_that_may_repeat_has_a_row_for_each_copy(offline, example):
    example("one_night")
    offline.start()
    lobby = offline.play(ANN, "one_night")
    assert "\nEveryone is dealt a card" in lobby.content
    offline.set(ANN, lobby, "Cards", "Werewolf", "Seer")
    rows = offline.press(ANN, lobby, "Cards").modal["components"][0]["component"]["options"]
    assert [row["label"] for row in rows if row["default"]] == ["Werewolf", "Seer"]
    assert len(rows) == 7  # Two werewolves, and five cards of which there is one.
    offline.set(ANN, lobby, "Cards", "Werewolf", "Werewolf", "Tanner")
    assert sorted(offline.table().game.cards) == ["tanner", "werewolf", "werewolf"]


def test_the_bots_words_are_all_used_and_all_translated_with_the_same_places():
    used = set()
    for path in (ROOT / "examples/discord_bot").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("say"):
                used |= {arg.value for arg in node.args if isinstance(arg, ast.Constant)}
    assert used == set(list(words.MESSAGES)[3:])  # The first three describe the command.
    assert tuple(words.LANGUAGES) == text.LANGUAGES
    for message in words.MESSAGES.items():
        english, (german, spanish) = message
        places = [{p[1] for p in string.Formatter().parse(m)} for m in (english, german, spanish)]
        assert places[0] - {None} == places[1] - {None} == places[2] - {None}, english
