"""Reading what a browser sends."""

import json
from typing import Any

from starlette.requests import HTTPConnection

from hiddenroles import text

MAX_REQUEST = 64 * 1024


class RequestError(Exception):
    """Something that is refused. The page has its own words for the ``code`` and the details."""

    def __init__(self, message: str, code: str = "bad_request", **details: object) -> None:
        super().__init__(message)
        self.code, self.details = code, details


def read(data: str | bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise RequestError("that is not JSON") from None


def language_of(request: HTTPConnection) -> str:
    """Return the language that is asked for, which is English by default."""
    language = request.query_params.get("language", "en")
    if language not in text.LANGUAGES:
        raise RequestError(f"language must be one of {', '.join(text.LANGUAGES)}")
    return language
