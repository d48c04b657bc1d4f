"""Games on the Discord bot, from the deal to the standings."""

import random
import re
import threading

import pytest

pytest.importorskip("discord")
pytest.importorskip("resvg_py")

import attrs

import hiddenroles as hr
from examples.discord_bot import picture
from examples.discord_bot import table as table_module
from hiddenroles import talk, text
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance, secret_night
from tests.examples.discord_bot.world import ANN, BEN, CLEO, USERS, User, choices, labels, read


def mentions(table):
    names = {person.seat: f"<@{person.user}>" for person in table.people}
    return [names.get(seat, f"Bot {seat}") for seat in range(table.game.players)]


def public_lines(table):
    events = table.state.observe(None).events
    return [text.describe(event, mentions(table), trusted_names=True) for event in events]


@pytest.fixture
def vote(world, setups):
    """Return the panels of Ann and Ben, who are to vote on Ann's team. Ben is a spy."""
    setups["resistance"] = resistance.Setup(roles={0: "resistance", 1: "spy", 4: "spy"}, leader=0)
    world.deal("resistance", ANN, BEN)
    panel = world.seat(ANN)
    world.move(ANN, panel)
    return panel, world.seat(BEN)


@pytest.mark.parametrize(
    "game",
    ["resistance", "secret_hitler", "secret_night", "gruen_rot_schwarz", "werewolf", "one_night"],
)
def test_two_people_who_follow_their_pings_finish_a_game(offline, werewolf, example, game):
    werewolf(", bot=bot", "")
    example("one_night")
    world, rng, users = offline, random.Random(0), {ANN.id: ANN, BEN.id: BEN}
    world.start()
    lobby = world.play(ANN, game)
    world.press(BEN, lobby, "Join")
    if game == "secret_night":
        world.set(ANN, lobby, "Rounds", "2")
    world.press(ANN, lobby, "Start")
    while "recap.txt" not in (post := world.channel[-1]).files:
        assert post.pinged
        assert post.files.keys() == {"table.png"}
        for user in map(users.get, sorted(post.pinged)):
            panel = world.seat(user)
            world.move(user, panel, rng.choice)
            while choices(panel) and labels(world.channel[-1]) == ["My seat"]:
                world.move(user, panel, rng.choice)

    table = world.table()
    during, recap = world.transcript.split("### Recap")
    told, lines = public_lines(table), during.splitlines()[len(lobby.content.splitlines()) :]
    asking = re.compile(r"\*\*.*\*\*|.* · Deadline: <t:\d+:R>")
    assert [line for line in lines if not asking.fullmatch(line)] == told
    assert text.describe(table.state.outcome, mentions(table), trusted_names=True) in " ".join(
        recap.split()
    )
    assert "watching" not in recap
    if game == "resistance":
        assert re.search(r"(?m)^Bot \d (accused|vouched for) ", during)
    assert post.files["recap.txt"].decode() == text.recap(table.state, table.names())


def test_a_panel_has_its_owners_secrets_and_a_stranger_gets_none(world, vote):
    ann, ben = vote
    assert (ann.viewer, ben.viewer) == (ANN.id, BEN.id)
    assert "> You saw that Bot 4 is a spy." in ben.content
    assert "<@" not in ben.content
    assert "a spy" not in ann.content + world.transcript
    assert b">Spy<" in ben.files["table.png"]
    assert b">Spy<" not in world.channel[-1].files["table.png"]
    assert "Everyone sees your vote." in ann.content
    world.move(BEN, ben)
    assert "You saw" not in ben.content
    assert "You win if three missions fail" in ben.content
    (secrets,) = world.press(BEN, ben, "All I know").answers
    assert (secrets.viewer, "You saw that Bot 4 is a spy." in secrets.content) == (BEN.id, True)
    stranger = world.seat(CLEO)
    assert (stranger.viewer, stranger.content) == (CLEO.id, "You have no seat at this table.")


def test_nobody_can_tell_who_has_moved_in_a_step_that_several_share(world, vote):
    ann, ben = vote
    before = [attrs.evolve(message) for message in world.channel], ann.content, ann.files
    world.move(BEN, ben)
    world.press(ANN, ann, "Refresh")
    assert (world.channel, ann.content, ann.files) == before
    assert "You chose: Vote to reject the team." in ben.content
    assert "Waiting for Player A.**" in ben.content
    assert "Waiting for Player A and Player B.**" in world.channel[-1].content


def test_one_who_waits_cannot_tell_who_else_has_moved(world, setups):
    setups["resistance"] = resistance.Setup(leader=0)
    world.deal("resistance", ANN, BEN, CLEO)
    for user in ANN, ANN, BEN:  # Ann proposes a team, and two vote.
        world.move(user, world.seat(user))
    assert "Waiting for Player B and Player C." in world.seat(ANN).content


def test_votes_at_the_same_moment_all_count_and_a_double_click_counts_once(world, vote):
    ann, ben = vote
    old = attrs.evolve(ann)
    for user, panel in (ANN, ann), (ANN, ann), (BEN, ben):
        world.press(user, panel, "Vote to approve", settle=False)
    world.settle()
    assert len(re.findall(f"For: {ANN}(,| and) {BEN}", world.transcript)) == 1
    state = world.table().state
    world.press(ANN, old, "Vote to approve")
    assert old.content.startswith("**That choice is no longer open.**")
    assert world.table().state == state


def test_the_button_of_another_seat_moves_for_nobody(world, vote):
    world.press(ANN, attrs.evolve(vote[1], viewer=None), "Vote to approve")
    assert world.table().state.to_act == (0, 1)


def test_a_vote_can_be_changed_unseen_until_all_are_in(world, vote):
    ann, ben = vote
    assert "Change my move" not in labels(ann)
    posts, deadline = len(world.channel), world.table().deadline
    world.press(ANN, ann, "Vote to reject")
    world.wait(10)
    old = attrs.evolve(ann)
    world.press(ANN, ann, "Change my move")
    assert (len(world.channel), world.table().deadline) == (posts, deadline)
    for user, panel in (ANN, ann), (BEN, ben):
        world.press(user, panel, "Vote to approve")
    assert re.search(f"For: {ANN}(,| and) {BEN}", world.transcript)
    state = world.table().state
    world.press(ANN, old, "Change my move")
    assert old.content.startswith("**That choice is no longer open.**")
    assert world.table().state == state


def said(world):
    return [e for e in world.table().state.observe(None).events if isinstance(e, hr.Said)]


def test_a_statement_is_picked_with_its_ground_and_posted_once(world, vote):
    for label in "Make a statement", "Accuse", "Player A":
        world.press(BEN, vote[1], label)
    old = attrs.evolve(vote[1])
    for panel in vote[1], old:
        world.press(BEN, panel, "Player A proposed")
    (statement,) = (event.statement for event in said(world) if event.seat == 1)
    assert (statement.target, type(statement.ground)) == (0, resistance.Proposed)
    assert world.channel[-1].content.startswith(f"{BEN} accused {ANN}. Reason: {ANN} proposed")
    assert not world.channel[-1].pinged
    assert len(choices(vote[1])) == 2


class Follower:
    """Vouches for seat 0 at every chance, and approves a team once seat 1 has spoken."""

    def __call__(self, view, rng):
        heard = any(isinstance(event, hr.Said) and event.seat == 1 for event in view.events)
        return resistance.Vote(heard) if view.table.phase == "vote" else view.default_move

    def speak(self, view, rng):
        return talk.Vouch(0)


def test_bots_talk_as_a_step_begins_and_vote_on_what_they_have_heard(world, setups, monkeypatch):
    monkeypatch.setattr(table_module, "heuristic_bot", Follower())
    setups["resistance"] = resistance.Setup(leader=0)
    world.deal("resistance", ANN, BEN, CLEO)
    assert f"Bot 3 vouched for {ANN}.\nBot 4 vouched for {ANN}." in world.transcript
    world.press(CLEO, world.seat(CLEO), "Let a bot play")
    world.move(ANN, world.seat(ANN))
    panel = world.seat(BEN)
    for label in "Make a statement", "Claim", "Spy", "Vote to reject":
        world.press(BEN, panel, label)
    world.move(ANN, world.seat(ANN))
    assert "For: Bot 3 and Bot 4." in world.transcript
    assert [event.seat for event in said(world) if event.step < 2] == [3, 4, 3, 4, 1]


def test_half_a_team_can_be_taken_back(world, setups):
    setups["resistance"] = resistance.Setup(leader=0)
    world.deal("resistance", ANN)
    panel = world.seat(ANN)
    world.press(ANN, panel, "Bot 3")
    assert "Bot 3" not in choices(panel)
    world.press(ANN, panel, "Choose again")
    world.press(ANN, panel, "Bot 2")
    world.press(ANN, panel, "Bot 4")
    assert f"{ANN} proposed a team of Bot 2 and Bot 4." in world.transcript


def test_clicks_are_acknowledged_while_the_bots_think_and_a_picture_is_drawn(
    world, vote, monkeypatch
):
    lobby = world.play(CLEO, "resistance")
    world.restart()  # So each table must first be loaded.
    done, play = threading.Event(), hr.play
    monkeypatch.setattr(picture, "png", lambda svg: done.wait(60) and svg.encode())
    monkeypatch.setattr(hr, "play", lambda *a, **k: done.wait(60) and play(*a, **k))
    clicks = [
        world.press(ANN, vote[0], "Vote to approve", settle=False),
        world.press(BEN, vote[1], "Vote to approve", settle=False),
        *(world.press(BEN, vote[1], "Refresh", settle=False) for _ in range(33)),
    ]  # That is more than asyncio's own pool ever has threads.
    try:
        world.run(world.until(lambda: all(click.acknowledged for click in clicks)))
        later = [world.press(ANN, lobby, "Join", False), world.command(BEN, "resistance", False)]
        world.run(world.until(lambda: all(click.acknowledged for click in later)))
    finally:
        done.set()
    world.settle()
    assert all(click.answers for click in clicks)


def test_the_timer_plays_the_default_move_and_does_not_say_for_whom(world, vote):
    world.wait(100)
    world.move(BEN, vote[1])
    state, posts = world.table().state, len(world.channel)
    world.wait(19)
    assert len(world.channel) == posts
    world.wait(1)
    assert world.channel[posts].content == "Time is up."
    expected = state.apply(0, state.observe(0).default_move).observe(None).events
    assert world.table().state.observe(None).events[: len(expected)] == expected


def test_a_bot_quietly_takes_over_after_three_missed_moves(world, setups):
    setups["secret_night"] = secret_night.Setup(roles={0: "chief"})
    world.deal("secret_night", ANN, BEN)
    while not (table := world.table()).people[0].away:
        if table.state.to_act == (1,):
            world.move(BEN, world.seat(BEN), lambda found: found[-1])
        else:
            world.wait(120)
    assert world.transcript.count("Time is up.") == 3
    assert "bot plays" not in world.transcript
    panel = world.seat(ANN)
    assert "A bot is playing for you." in panel.content
    world.press(ANN, panel, "Take my seat back")
    assert "A bot is playing" not in panel.content


def test_a_bot_plays_for_one_who_leaves_until_they_are_back(world, vote):
    ann, ben = vote
    world.press(BEN, ben, "Let a bot play")
    assert world.channel[-1].content == f"{BEN} left, and a bot plays on."
    assert world.table().state.to_act == (0,)
    world.move(ANN, ann)
    assert world.channel[-1].pinged == {ANN.id}
    world.press(BEN, ben, "Take my seat back")
    assert world.channel[-1].content == f"{BEN} is back."
    world.press(ANN, ann, "Let a bot play")
    assert world.channel[-1].pinged == {BEN.id}


HOSTILE = (
    f"@everyone @here {CLEO} <@&{CLEO.id}> <#1> <t:1:R> </play:1> **a** _b_ ~~c~~"
    " ||d|| `e` [f](https://example.com) discord.gg/g :smile: \\*h\\*\n# i\n> j\n- k\n1. l"
)


def live_markup(content):
    """Return what Discord would not show as it stands."""
    bare = re.sub(r"\\[^\w\s]|\\_", "\N{OBJECT REPLACEMENT CHARACTER}", content)
    return re.findall(r"@\w+|[*_~|`<\[#]|://|\w\.\w|:\w+:|\n", bare)


def test_a_whisper_is_typed_in_a_dialog_and_stays_text(world, setups):
    setups["secret_night"] = secret_night.Setup(roles={0: "chief"})
    world.deal("secret_night", ANN, BEN)
    for user, steps in (ANN, ["Walk to the drive", "End"]), (BEN, ["Enter at the blue"]):
        panel = world.seat(user)
        for label in steps:
            world.press(user, panel, label)
    world.press(BEN, panel, "Walk to the drive")
    dialog = world.press(BEN, panel, "Whisper")
    world.restart()
    world.fill_in(BEN, dialog, HOSTILE.ljust(500, "*"))
    assert f"{BEN} whispered" in world.transcript
    assert "everyone @here" not in world.transcript
    shown = "\n".join(m.content for m in world.press(ANN, world.channel[0], "My seat").answers)
    (words,) = re.findall(r'(?s)"(@.*\*)"', shown)
    assert live_markup(words) == []
    assert read(words) == HOSTILE.ljust(500, "*").replace("\n", " ")
    assert [m.pinged for m in world.service.messages if m.pinged] == [{ANN.id}, {BEN.id}]


@pytest.mark.parametrize("name", ["@everyone <@1> **a** \\", "[a](http://b.cd) :x:"])
def test_a_name_stays_text(world, setups, name):
    setups["resistance"] = resistance.Setup(leader=0)
    world.deal("resistance", User(ANN.id, name))
    (question,) = re.findall(r"\*\*(.*)\*\*", world.channel[-1].content)
    assert name in read(question)
    assert live_markup(question) == []
    assert world.channel[-1].pinged == {ANN.id}
    assert len(choices(world.seat(ANN))) == 5


def test_a_full_table_fits_the_limits(offline, werewolf):
    werewolf()
    offline.start()
    users = [User(user.id, f"{user.name} ".ljust(32, "*")) for user in USERS[:12]]
    offline.deal("werewolf", *users)
    assert offline.channel[-1].pinged == {user.id for user in users}
    assert "You may not talk now." in offline.seat(ANN).content
    for _ in range(3):
        offline.wait(120)
    assert "recap.txt" in offline.channel[-1].files
    assert all(line in offline.transcript for line in public_lines(offline.table()))


def test_a_rematch_is_one_new_lobby_with_the_same_options(world, vote):
    world.press(ANN, vote[0], "Let a bot play")
    while "Rematch" not in labels(end := world.channel[-1]):
        world.move(BEN, world.seat(BEN))
    assert "Points after" not in end.content
    assert "no seat" in world.press(CLEO, end, "Rematch").answers[0].content
    for _ in range(2):
        world.press(BEN, end, "Rematch", settle=False)
    world.settle()
    assert world.channel[-2] is end
    lobby = world.channel[-1]
    assert lobby.content.startswith(f"## The Resistance\nPlaying: {BEN} (Player B)\n")
    world.press(BEN, lobby, "Start")
    assert world.channel[-1].pinged == {BEN.id}
    assert "Winners" in world.press(BEN, vote[1], "Refresh").answers[0].content


def test_a_rematch_from_a_panel_takes_everyone_along_and_pings_them(offline, example):
    example("one_night")
    offline.start()
    offline.deal("one_night", ANN, BEN)
    assert "Make a statement" not in labels(offline.seat(ANN))  # It is night.
    for user in ANN, BEN, ANN, BEN:
        offline.move(user, panel := offline.seat(user))
    offline.press(BEN, panel, "Rematch")
    assert offline.channel[-1].pinged == {ANN.id}
    offline.press(BEN, offline.channel[-1], "Start")
    assert offline.channel[-1].pinged == {ANN.id, BEN.id}


def test_a_match_keeps_its_seats_options_and_standings_for_eight_games(world):
    lobby, outcomes = world.deal("gruen_rot_schwarz", ANN, BEN), []
    for number in range(1, 9):
        for user in ANN, BEN:
            if "Let a bot play" in labels(panel := world.press(user, lobby, "My seat").message):
                world.press(user, panel, "Let a bot play")
        table, end = world.table(), world.channel[-1]
        outcomes.append(table.state.outcome)
        names = [ANN, BEN, *(f"Bot {seat}" for seat in range(2, 8))]
        rows = [f"#{row.rank} {names[row.seat]}: {row.points}" for row in grs.standings(outcomes)]
        if number == 8:
            first = [str(names[row.seat]) for row in grs.standings(outcomes) if row.rank == 1]
            rows.append(f"**The match goes to {', '.join(first)}.**")
        assert read(end.content).endswith("\n".join([f"after game {number} of 8", *rows]))
        world.press(BEN, end, "Next game" if number < 8 else "Rematch")
        lobby = world.channel[-1]
        if number == 1:
            world.restart()
            assert "are fixed" in world.set(BEN, lobby, "Players", "6").answers[0].content
            world.press(ANN, lobby, "Join")
        assert ("Points after" in lobby.content) == (number < 8)
        world.press(BEN, lobby, "Start")
        assert world.channel[-1].pinged == ({ANN.id, BEN.id} if number == 1 else {BEN.id})
