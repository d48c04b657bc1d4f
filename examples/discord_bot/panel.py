"""A seat's panel: its secrets, its picture and its menu, in a message that only its owner sees.

A panel is only ever sent or edited in answer to a click. So it needs no direct messages, which
many people have closed, and never a token that is older than Discord's 15 minutes. It calls
people by name, since a mention that pings nobody may show as an unknown user.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from discord import File, HTTPException, Interaction, TextStyle, ui

import hiddenroles as hr
from hiddenroles import svg, text
from hiddenroles.authoring import RoleDealt

from . import picture, public, widgets
from .markup import countdown, escape, pages
from .room import Room, is_refusal
from .table import Person, Table
from .widgets import button

#: Escaped, a whisper is at most twice as long, and so fits in one message.
MAX_WHISPER = 500


async def open_seat(click: Interaction, room: Room, _: str) -> None:
    room.table.person(click.user.id)
    await click.response.defer(ephemeral=True, thinking=True)
    await _show(click, room)


async def refresh(click: Interaction, room: Room, _: str) -> None:
    await click.response.defer()
    await _show(click, room)


async def pick(click: Interaction, room: Room, path: str) -> None:
    """Go a level down the menu, ask for a whisper's words, or move."""
    table = room.table
    try:
        menu = table.menu(click.user.id, path)
    except hr.DecodeError:
        await click.response.defer()
        await _show(click, room, table.say("That choice is no longer open."))
        return
    if menu.choices:
        await _ask(click, table, menu, "pick")
    elif menu.needs_text:
        hint = table.say("Everyone can read it in the recap, once the game is over.")
        field: widgets.Item = ui.TextInput(style=TextStyle.paragraph, max_length=MAX_WHISPER)
        await click.response.send_modal(
            widgets.form(table, "whisper", path, menu.question, hint, field)
        )
    else:
        await _act(click, room, lambda table: table.move(click.user.id, path))


async def whisper(click: Interaction, room: Room, path: str) -> None:
    await _act(click, room, lambda table: table.move(click.user.id, path, *widgets.answers(click)))


async def retract(click: Interaction, room: Room, step: str) -> None:
    await _act(click, room, lambda table: table.retract(click.user.id, int(step)))


async def state(click: Interaction, room: Room, path: str) -> None:
    """Go a level down the menu of statements, or make one."""
    with suppress(hr.DecodeError):  # The player may no longer talk, and is told so below.
        if (menu := room.table.talk_menu(click.user.id, path)).choices:
            await _ask(click, room.table, menu, "state")
            return
    await _act(click, room, lambda table: table.make_statement(click.user.id, path))


async def leave(click: Interaction, room: Room, _: str) -> None:
    await _act(click, room, lambda table: table.leave(click.user.id))


async def come_back(click: Interaction, room: Room, _: str) -> None:
    await _act(click, room, lambda table: table.come_back(click.user.id))


async def show_secrets(click: Interaction, room: Room, _: str) -> None:
    table = room.table
    view = table.view(table.person(click.user.id).seat)
    await click.response.defer(ephemeral=True, thinking=True)
    for page in pages([escape(table.describe(view)), *_secrets(table, view, since=-1)]):
        await click.followup.send(page, ephemeral=True)


async def _ask(click: Interaction, table: Table, menu: text.Menu, action: str) -> None:
    back = button(table, table.say("Choose again"), "refresh")
    view = widgets.view(_choices(table, menu, action), [back])
    await click.response.edit_message(content=pages(_question(table, menu))[-1], view=view)


async def _act(click: Interaction, room: Room, edit: Callable[[Table], None]) -> None:
    await click.response.defer()
    try:
        await room.change(edit)
    except (hr.DecodeError, hr.IllegalMoveError):  # Another click, or the timer, came first.
        await _show(click, room, room.table.say("That choice is no longer open."))
    else:
        await _show(click, room)


async def _show(click: Interaction, room: Room, notice: str = "") -> None:
    table = room.table
    person, menu = table.person(click.user.id), table.menu(click.user.id)
    view = table.view(person.seat)
    if room.trouble:
        notice += " " + room.trouble
    if person.away:
        notice += " " + table.say("A bot is playing for you.")
    chosen = view.pending and escape(table.describe(view.pending))
    lines = [
        *([f"**{notice.strip()}**"] if notice else []),
        escape(text.briefing(view, table.names(), language=table.language)),
        *_secrets(table, view, since=person.moved),
        *([table.say("You chose: {move}.", move=chosen)] if chosen else []),
        *([] if view.may_speak or view.outcome else [table.say("You may not talk now.")]),
        *_question(table, menu),
    ]
    controls = widgets.view(_choices(table, menu, "pick"), _tools(table, person, view))

    async def send(lines: list[str], files: list[File]) -> None:
        *overflow, content = pages(lines)
        await click.edit_original_response(content=content, attachments=files, view=controls)
        for page in overflow:
            await click.followup.send(page, ephemeral=True)

    drawing = svg.render(view, table.names(), language=table.language)
    try:
        await send(lines, [await picture.attachment(drawing)])
    except HTTPException as error:
        if not is_refusal(error):
            raise
        await send([escape(table.describe(view)), *lines], [])


def _secrets(table: Table, view: hr.View, since: int) -> list[str]:
    told = [e for e in view.events if e.private and not isinstance(e, RoleDealt)]
    return [f"> {escape(table.describe(event))}" for event in told if event.step > since]


def _question(table: Table, menu: text.Menu) -> Iterator[str]:
    yield f"**{escape(menu.question)}**"
    if len(menu.choices) <= widgets.MAX_BUTTONS:  # Unlike a list, a button has no place for a hint.
        for hint in dict.fromkeys(choice.hint for choice in menu.choices if choice.hint):
            labels = [choice.label for choice in menu.choices if choice.hint == hint]
            whose = "" if len(labels) == len(menu.choices) else f"{' / '.join(labels)}: "
            yield f"-# {escape(whose + hint)}"
    if menu.choices and table.deadline is not None:
        yield table.say("Deadline: {when}", when=countdown(table.deadline))


def _choices(table: Table, menu: text.Menu, action: str) -> list[widgets.Item]:
    if len(menu.choices) <= widgets.MAX_BUTTONS:
        return [button(table, c.label, action, c.path, main=True) for c in menu.choices]
    rows = [(choice.label, choice.hint, choice.path) for choice in menu.choices]
    return [widgets.dropdown(table, table.say("Choose"), action, rows)]


def _tools(table: Table, person: Person, view: hr.View) -> Iterator[widgets.Item]:
    if view.outcome:
        yield public.rematch(table)
        return
    yield button(table, table.say("Refresh"), "refresh")
    if view.pending is not None and not person.away:
        yield button(table, table.say("Change my move"), "retract", str(view.step))
    if view.may_speak:
        yield button(table, table.say("Make a statement"), "state")
    yield button(table, table.say("All I know"), "secrets")
    if person.away:
        yield button(table, table.say("Take my seat back"), "back", main=True)
    else:
        yield button(table, table.say("Let a bot play"), "quit")
