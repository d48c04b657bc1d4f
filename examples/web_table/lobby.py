"""The games that can be set, and reading a request for a table."""

import unicodedata
from typing import Any

import hiddenroles as hr
from hiddenroles import text

from .reading import RequestError

MAX_NAME = 30


def catalogue(language: str) -> list[dict[str, Any]]:
    """Return each game with its table sizes, and the options that fit a form."""
    games = []
    for name in hr.GAMES:
        schema = hr.options_schema(name, language=language)
        fields = schema["properties"]
        players, _ = fields.pop("players"), fields.pop("revision")
        fields = {option: field for option, field in fields.items() if _fits_a_form(field)}
        sizes = range(players.get("minimum", 1), players.get("maximum", 20) + 1)
        dealt = [hr.make(name, players=size) for size in sizes if _fits(name, {"players": size})]
        games.append(
            {
                "name": name,
                "players": players["default"],
                "title": schema["title"],
                "description": schema.get("description", ""),
                "sizes": [game.players for game in dealt],
                "suggested": {game.players: game.suggested_options() for game in dealt},
                "match_games": hr.GAMES[name].match_games,
                "fields": fields,
            }
        )
    return games


def _fits_a_form(field: dict[str, Any]) -> bool:
    """Boards, decks and dice do not."""
    if "items" in field:
        return "oneOf" in field["items"] and ("uniqueItems" in field or "minItems" in field)
    return "oneOf" in field or isinstance(field["default"], int | None)


def read_table(data: object, language: str) -> tuple[hr.Game, list[str | None]]:
    """Take ``{game, options, people}``, where ``null`` is a bot."""
    match data:
        case {"game": str(name), "options": dict(options), "people": list(listed)}:
            if "name" in options:
                raise RequestError("name is not an option")
            game = _game(name, options, len(listed), language)
            return game, [*map(_person, range(len(listed)), listed)]
    raise RequestError("a table needs a game, its options and a list of people")


def _game(name: str, options: dict[str, Any], players: int, language: str) -> hr.Game:
    seats = {"players": players}
    try:
        return hr.make(name, **options | seats)
    except hr.SetupError as error:
        # An option is at fault if the others do without it, or if it does not do even alone.
        faulty = [
            option
            for option, value in options.items()
            if _fits(name, {k: v for k, v in options.items() if k != option} | seats)
            or not _fits(name, {option: value} | seats)
        ]
        cause = text.describe(error, language=language)
        raise RequestError(cause, "bad_options", options=faulty) from None


def _fits(name: str, options: dict[str, Any]) -> bool:
    try:
        hr.make(name, **options)
    except hr.SetupError:
        return False
    return True


def _person(seat: int, name: object) -> str | None:
    if name is None or (isinstance(name, str) and not name.strip()):
        return None
    if isinstance(name, str) and len(name) <= MAX_NAME:
        # str.isprintable would refuse a no-break space, and the joiners inside an emoji.
        kinds = set(map(unicodedata.category, name))
        if kinds.isdisjoint({"Cc", "Cs", "Zl", "Zp"}) and kinds - {"Cf", "Mn", "Zs"}:
            return name.strip()
    problem = f"a name may have up to {MAX_NAME} printable characters"
    raise RequestError(problem, "bad_name", seat=seat, most=MAX_NAME)
