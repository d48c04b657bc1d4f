"""What the buttons of a lobby do."""

from collections.abc import Callable

from discord import Interaction

from hiddenroles import text

from . import public, settings, widgets
from .markup import escape, pages
from .room import Room
from .table import Table


async def join(click: Interaction, room: Room, _: str) -> None:
    await _change(click, room, lambda table: table.join(click.user.id, name_of(click)))


async def leave(click: Interaction, room: Room, _: str) -> None:
    await _change(click, room, lambda table: table.leave(click.user.id))


async def start(click: Interaction, room: Room, _: str) -> None:
    await _change(click, room, lambda table: table.start(click.user.id))
    await room.deliver()


async def ask_for_setting(click: Interaction, room: Room, name: str) -> None:
    room.table.check_host(click.user.id)
    await click.response.send_modal(settings.of(room.table)[name].form())


async def change_setting(click: Interaction, room: Room, name: str) -> None:
    def edit(table: Table) -> None:
        table.check_host(click.user.id)
        settings.of(table)[name].change(widgets.answers(click))

    await _change(click, room, edit)


async def show_rules(click: Interaction, room: Room, _: str) -> None:
    await click.response.defer(ephemeral=True, thinking=True)
    for page in pages([escape(text.rules(room.table.game, language=room.table.language))]):
        await click.followup.send(page, ephemeral=True)


def name_of(click: Interaction) -> str:
    """Return what the pictures and the buttons call whoever clicked."""
    return click.user.display_name.strip() or click.user.name


async def _change(click: Interaction, room: Room, edit: Callable[[Table], None]) -> None:
    await click.response.defer()
    await room.change(edit)
    async with room.speaking:
        table = room.table
        view = public.controls(table, "turn" if table.state else "lobby")
        await click.edit_original_response(content=public.lobby(table), view=view)
