"""A stand-in for Discord on the loopback: its gateway, and the routes that the bot may use."""

import itertools
import json
import time
import traceback

import attrs
from aiohttp import web

from tests.examples.discord_bot import limits

BOT, GUILD, CHANNEL = (10**18 + n for n in range(3))
COMMAND, COMPONENT, MODAL = 2, 3, 5
EPHEMERAL = 64
VIEW, SEND, ATTACH, HISTORY, CONNECT, SEND_IN_THREADS = (1 << n for n in (10, 11, 15, 16, 20, 38))
PERMISSIONS = VIEW | SEND | ATTACH | HISTORY | CONNECT | SEND_IN_THREADS
#: The types of channel.
TEXT, VOICE, THREAD, PRIVATE_THREAD = 0, 2, 11, 12


def user(number, name="bot"):
    names = {"username": f"user{number}", "global_name": name, "discriminator": "0"}
    return {"id": str(number), "avatar": None, **names}


@attrs.define
class Message:
    id: int
    #: The only one who sees it, or `None` for the channel.
    viewer: int | None
    content: str = ""
    components: list = attrs.Factory(list)
    files: dict = attrs.Factory(dict)
    pinged: set = attrs.Factory(set)

    @property
    def items(self):
        return limits.items(self.components)

    def take(self, data, files):
        limits.message(data, files)
        self.content = data["content"].strip()
        self.components = data.get("components", self.components)
        self.files = files if "attachments" in data else self.files
        return self

    def data(self):
        empty = {key: [] for key in ("mentions", "mention_roles", "attachments", "embeds")}
        return {
            "id": str(self.id),
            "channel_id": str(CHANNEL),
            "author": user(BOT),
            "type": 0,
            "content": self.content,
            "components": self.components,
            **empty,
            "flags": EPHEMERAL if self.viewer else 0,
        }


@attrs.define
class Click:
    """An interaction, and what came of it."""

    id: int
    type: int
    user: int
    at: float
    #: The message that was clicked, and then the one that `@original` means.
    message: Message | None
    #: The tests move `time.time` by hand, so a real wait shows only on this clock.
    really_at: float = attrs.Factory(time.monotonic)
    acknowledged: bool = False
    thinking: bool = False
    modal: dict | None = None
    #: The messages that were sent or edited in answer.
    answers: list = attrs.Factory(list)

    @property
    def is_late(self):
        waited = max(time.time() - self.at, time.monotonic() - self.really_at)
        return not self.acknowledged and waited > 3


class RefusalError(Exception):
    """A status, and Discord's code and message."""


def reply(data, status=200):
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json")


class Service:
    def __init__(self):
        self.messages, self.clicks, self.commands, self.nonces = [], {}, [], {}
        #: Every request that broke a limit.
        self.faults = []
        self.permissions, self.channel_type = PERMISSIONS, TEXT
        #: Whether the bot was added to the private thread, and whether the server may upload.
        self.is_member, self.uploads = False, True
        #: The code of each refusal.
        self.refusals = []
        #: The status with which posts to the channel fail, and whether they arrive even so.
        self.failure, self.arrives = None, False
        self._ids = itertools.count(2 * 10**18)

    async def start(self):
        app = web.Application(middlewares=[self._judge], client_max_size=20 * 2**20)
        app.add_routes(
            [
                web.get("/", self._gateway),
                web.get("/users/@me", self._me),
                web.get("/oauth2/applications/@me", self._application),
                web.put(f"/applications/{BOT}/commands", self._register),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch(f"/webhooks/{BOT}/{{token}}/messages/@original", self._edit),
                web.delete(f"/webhooks/{BOT}/{{token}}/messages/@original", self._delete),
                web.post(f"/webhooks/{BOT}/{{token}}", self._follow_up),
                web.post(f"/channels/{CHANNEL}/messages", self._post),
                web.get(f"/channels/{CHANNEL}/messages", self._history),
            ]
        )
        self.runner = web.AppRunner(app, access_log=None)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"

    async def interact(self, kind, person, data, message=None):
        assert message is None or message.viewer in (None, person.id), "they cannot see it"
        click = Click(next(self._ids), kind, person.id, time.time(), message)
        self.clicks[str(click.id)] = click
        member = {"user": user(person.id, person.name), "roles": [], "flags": 0}
        channel = {"id": str(CHANNEL), "type": self.channel_type, "name": "games", "position": 0}
        channel |= dict.fromkeys(["bitrate", "user_limit", "message_count", "member_count"], 0)
        archive = {"auto_archive_duration": 60, "archive_timestamp": None, "archived": False}
        channel |= {"parent_id": "1", "owner_id": "1", "thread_metadata": archive}
        interaction = {
            "id": str(click.id),
            "token": str(click.id),
            "type": kind,
            "data": data,
            "application_id": str(BOT),
            "guild_id": str(GUILD),
            "channel": channel,
            "member": member,
            "locale": person.locale,
            "version": 1,
            "app_permissions": str(self.permissions),
            "attachment_size_limit": 10 * 2**20,
            **({"message": message.data()} if message else {}),
        }
        await self._socket.send_json({"op": 0, "t": "INTERACTION_CREATE", "d": interaction})
        return click

    @web.middleware
    async def _judge(self, request, handler):
        try:
            return await handler(request)
        except RefusalError as refusal:
            status, code, message = refusal.args
            self.refusals.append(code)
            return reply({"code": code, "message": message}, status)
        except (AssertionError, LookupError, web.HTTPException):
            self.faults.append(f"{request.method} {request.path}\n{traceback.format_exc()}")
            return reply({"code": 50035, "message": "Invalid Form Body"}, 400)

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for frame in socket:
            if frame.json()["op"] == 2:
                privileged = 1 << 1 | 1 << 8 | 1 << 15
                assert not frame.json()["d"]["intents"] & privileged
                ready = {"user": user(BOT), "guilds": [], "session_id": "1"}
                ready["resume_gateway_url"] = self.url
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        return socket

    async def _me(self, request):
        if request.headers["Authorization"] != "Bot right":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        return reply(user(BOT))

    async def _application(self, request):
        keys = "name", "description", "icon", "bot_public", "bot_require_code_grant", "verify_key"
        return reply({"id": str(BOT), "owner": user(1), **dict.fromkeys(keys)})

    async def _register(self, request):
        self.commands = await request.json()
        for command in self.commands:
            limits.command(command)
        return reply([])

    async def _read(self, request):
        if request.content_type == "application/json":
            return await request.json(), {}
        form = dict(await request.post())
        data, files = json.loads(form.pop("payload_json")), {}
        for field in form.values():
            with field.file:
                files[field.filename] = field.file.read()
        if files and not self.uploads:
            raise RefusalError(403, 400001, "Access to file uploads has been limited")
        return data, files

    def _check_access(self, needed=0):
        """Answers to an interaction need no permission, but the channel's own routes do."""
        outside = self.channel_type == PRIVATE_THREAD and not self.is_member
        if outside or not self.permissions & VIEW:
            raise RefusalError(403, 50001, "Missing Access")
        if needed & ~self.permissions:
            raise RefusalError(403, 50013, "Missing Permissions")

    def _create(self, data, files, click=None):
        viewer = click.user if click and data.get("flags", 0) & EPHEMERAL else None
        message = Message(next(self._ids), viewer, pinged=limits.pings(data))
        self.messages.append(message.take(data, files))
        return message

    async def _callback(self, request):
        click, (body, files) = self.clicks[request.match_info["token"]], await self._read(request)
        data = body.get("data") or {}
        assert not click.acknowledged
        assert not click.is_late, "not acknowledged in 3 seconds"
        match body["type"]:
            case 4:
                click.message = self._create(data, files, click)
                click.answers.append(click.message)
            case 5:
                viewer = click.user if data.get("flags", 0) & EPHEMERAL else None
                click.message, click.thinking = Message(next(self._ids), viewer), True
                self.messages.append(click.message)
            case 7:
                click.answers.append(click.message.take(data, files))
            case 9:
                assert click.type != MODAL
                limits.modal(data)
                click.modal = data
            case kind:
                assert (kind, click.message is None) == (6, False)
        click.acknowledged = True
        return reply({"interaction": {"id": str(click.id), "type": click.type}})

    def _token(self, request):
        click = self.clicks[request.match_info["token"]]
        assert click.acknowledged
        assert time.time() - click.at <= 15 * 60
        return click

    async def _edit(self, request):
        click = self._token(request)
        click.answers.append(click.message.take(*await self._read(request)))
        click.thinking = False
        return reply(click.message.data())

    async def _delete(self, request):
        click = self._token(request)
        self.messages.remove(click.message)
        click.message, click.thinking = None, False
        return web.Response(status=204)

    async def _follow_up(self, request):
        click = self._token(request)
        if click.thinking:  # The first takes the place of "thinking…", whatever its own flags.
            return await self._edit(request)
        click.answers.append(self._create(*await self._read(request), click))
        return reply(click.answers[-1].data())

    async def _post(self, request):
        data, files = await self._read(request)
        send = SEND_IN_THREADS if self.channel_type in (THREAD, PRIVATE_THREAD) else SEND
        self._check_access(send | (ATTACH if files else 0))
        if self.arrives or not self.failure:
            message, at = self.nonces.get(data["nonce"], (None, 0))
            if not (message and data.get("enforce_nonce") and time.time() - at < 120):
                message = self._create(data, files)
                self.nonces[data["nonce"]] = message, time.time()
        if self.failure:
            return reply({"code": 0, "message": "Failed"}, self.failure)
        return reply(message.data())

    async def _history(self, request):
        after, limit = int(request.query["after"]), int(request.query["limit"])
        assert 1 <= limit <= 100
        self._check_access(CONNECT if self.channel_type == VOICE else 0)
        found = [m.data() for m in self.messages if m.viewer is None and m.id > after]
        return reply(found[:limit][::-1] if self.permissions & HISTORY else [])
