"""Serve a web table for hidden-role games."""

import argparse
import importlib
import socket
import sqlite3
from contextlib import closing, suppress
from functools import partial

import uvicorn

from . import bots
from .reading import MAX_REQUEST
from .server import make_app
from .tables import Tables


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.web_table", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="IPv4 or IPv6; default: only yours")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--database", default="tables.sqlite", help="default: tables.sqlite")
    pause = f"seconds that bots wait a step, and {bots.SECOND_THOUGHTS} times that after your vote"
    parser.add_argument("--pace", type=float, default=0.8, help=pause)
    parser.add_argument(
        "--import",
        dest="modules",
        action="append",
        default=[],
        metavar="MODULE",
        help="also host the game that this module registers",
    )
    args = parser.parse_args()
    for module in args.modules:
        try:
            importlib.import_module(module)
        except (ImportError, TypeError, ValueError) as error:
            parser.error(f"cannot import {module!r}: {error}")
    family, host = socket.AF_INET, args.host
    if ":" in host:
        family, host = socket.AF_INET6, f"[{host}]"
    try:
        listener = socket.create_server((args.host, args.port), family=family)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {host}:{args.port}: {error}")
    try:
        tables = Tables(args.database, partial(bots.play, pace=args.pace))
    except sqlite3.Error as error:
        parser.error(f"cannot use {args.database}: {error}")
    print(f"Open http://{host}:{listener.getsockname()[1]}/", flush=True)
    config = uvicorn.Config(make_app(tables), log_level="warning", ws_max_size=MAX_REQUEST)
    with closing(tables), suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
