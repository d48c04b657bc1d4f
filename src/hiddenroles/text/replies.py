"""Finding the answer in a reply, which may have Markdown, a label and reasoning around it.

A reply can be long and hostile, so every pattern here runs in time linear in its length.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hiddenroles.text.quoting import unescaped

_OPENER_OF = {'"': '"', "'": "'", "\u201d": "\u201c", "\u2019": "\u2018", "\u00bb": "\u00ab"}
_OPENER_OF |= {"\u201c": "\u201e", "\u300d": "\u300c"}
_OPENERS = "".join(_OPENER_OF.values())
_WRAPPERS = _OPENER_OF | {mark: mark for mark in "*_`"} | {">": "<", "]": "["}
_FENCE = re.compile(r"(```|``|~~~)(?:[\w+-]{0,20}[ \t]*\r?\n)?(.*?)\1", re.DOTALL)
_BULLET = re.compile(r"^[ \t]{0,8}(?:[-*+>\u2022]|#{1,6}|\d{1,2}[.)](?= +[^\d\s])) +", re.MULTILINE)
_THOUGHTS = r"(?:think|thinking|thought|thoughts|reasoning|analysis|scratchpad|reflection)"
# What may hold an answer, or must not be searched for one. The first to begin wins.
_PIECE = re.compile(
    r"(?P<fence>```|``|~~~)"
    r"|<(?P<tag>answer|move|action|vote|choice|decision|final|final_answer)>"
    r"|(?P<box>\\boxed\{)|(?P<json>\{(?=\s*\"))"
    r"|(?P<quote>[\"\u201c\u201e\u00ab]|(?<!\w)['\u2018](?=\w)|^[ \t]{0,8}>)"
    r"|(?:^|(?<=[.!?] ))(?P<label>[^\n.!?:=\uff1a\"<{]{1,40}?)"
    r"(?:[:=\uff1a](?:\*\*|__)?| - |(?=\n))",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSERS = {
    '"': '"',
    "\u201c": "\u201d",
    "\u201e": "[\u201c\u201d]",
    "\u00ab": "\u00bb",
    "'": r"'(?!\w)|$",
    "\u2018": r"\u2019(?!\w)|$",
    ">": "$",
}
#: Longer than the words of any move before its own text, with the longest of names.
_LONGEST_HEAD = 300
_MOST_PIECES = 2_000


class Marked(NamedTuple):
    """A part of a reply that is set apart as its answer."""

    before: str
    answer: str
    after: str
    labelled: bool


def without_thoughts(reply: str) -> str:
    """Return a reply in plain markup, less any thinking aloud. If that is cut off, none is left."""
    reply = re.sub(
        r"\[/?[bi]\]",
        "**",
        re.sub(r"\$?\\boxed\{\\text(?:bf)?\{([^{}]*)\}\}\$?", r"\\boxed{\1}", reply),
    )
    spoken = re.split(rf"(?i)</{_THOUGHTS}>|\[/{_THOUGHTS}\]", reply)[-1]
    return "" if re.search(rf"(?i)<{_THOUGHTS}>|\[{_THOUGHTS}\]", spoken) else spoken.strip()


def unwrapped(text: str) -> str:
    """Return text less the fence, emphasis, quotation marks or bullet around the whole of it."""
    for _ in range(8):
        text = text.strip()
        body = text.removesuffix(".")
        if (fence := _FENCE.match(body)) and fence.end() == len(body):
            text = fence[2]
        elif len(body) > 1 and body[0] == _WRAPPERS.get(body[-1]):
            text = body[1:-1]
        elif body.startswith("\\boxed{") and body.endswith("}"):
            text = body.removeprefix("\\boxed{")[:-1]
        elif bullet := _BULLET.match(text):
            text = text[bullet.end() :]
    return text.strip()


def _inside_quotes(text: str) -> str | None:
    """Return what one pair of quotation marks encloses, if that is all of the text."""
    if len(text) < 2 or _OPENER_OF.get(text[-1]) != text[0]:
        return None
    inner = text[1:-1]
    # An apostrophe is no closing mark, and neither is an escaped one.
    loose = re.sub(r"\\.|(?<=\w)['\u2019](?=\w)", "", inner, flags=re.DOTALL)
    return None if text[-1] in loose else inner


def is_listed(before: str, line: str) -> bool:
    """Return whether some words are an item of a list, given what comes before them."""
    return bool(_BULLET.match(before.rpartition("\n")[2] + line))


def opens_with_a_quotation(reply: str) -> bool:
    """Return whether a reply quotes something, and then goes on in the writer's own words."""
    return bool(re.match(r'>.*\n\s*[^>\s]|["\u201c][^"\u201d]*["\u201d][.!]?\s*\n\s*\w', reply))


def without_bullets(text: str) -> str:
    """Return a list as plain lines."""
    return _BULLET.sub("", text)


def marked(reply: str, is_label: Callable[[str], bool]) -> tuple[list[Marked], str]:
    """Return the parts of a reply that a label, a tag, a fence or JSON's braces set apart.

    Also return the reply with its quotations blanked. Nothing inside those is an answer.
    """
    found: list[Marked] = []
    unquoted, position = list(reply), 0
    for _ in range(_MOST_PIECES):
        if not (piece := _PIECE.search(reply, position)):
            return found, "".join(unquoted)
        start, position = piece.start(), piece.end()
        if piece["label"] is not None:
            if is_label(piece["label"]):
                answer, position = _after_label(reply, position)
                found.append(Marked(reply[:start], answer, reply[position:], True))
            else:  # It may hold the start of a fence.
                position = (
                    start + 1 if "`" in piece[0] or "~" in piece[0] or "'" in piece[0] else position
                )
        elif piece["quote"]:
            closer = re.compile(_CLOSERS[piece["quote"].strip()], re.MULTILINE).search(
                reply, position
            )
            position = closer.end() if closer else len(reply)
            unquoted[start:position] = '"' * (position - start)
        elif block := _block(reply, start):
            answer, position = block
            found.append(Marked(reply[:start], answer, reply[position:], piece["tag"] is not None))
        else:  # It was cut off.
            return [], ""
    return [], ""


def _block(reply: str, start: int) -> tuple[str, int] | None:
    """Return what a fence, a tag or braces at a position hold, and where they end."""
    if found := _FENCE.match(reply, start):
        return found[2], found.end()
    if found := re.compile(r"<(\w+)>(.*?)</\1>|(\\boxed)\{([^{}]*)\}", re.DOTALL).match(
        reply, start
    ):
        return found[2] or found[4] or "", found.end()
    depth = 0
    for mark in re.compile(r'"(?:\\.|[^"\\])*"?|[{}]').finditer(
        reply, start if reply[start] == "{" else len(reply)
    ):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if depth == 0:
            return reply[start : mark.end()], mark.end()
    return None


def _after_label(reply: str, position: int) -> tuple[str, int]:
    """Return the answer that follows a label, and where it ends."""
    start = len(reply) - len(reply[position:].lstrip())
    if reply[start : start + 1] in ("`", "~", "{") and (block := _block(reply, start)):
        return block
    own_line = "\n" in reply[position:start]
    end = reply.find("\n\n" if own_line else "\n", start)
    return (reply[start:], len(reply)) if end < 0 else (reply[start:end], end)


def with_own_text(text: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to split an answer into a move and the player's own text, best first."""
    head = text[:_LONGEST_HEAD]
    marks = [found.start() for found in re.finditer(f"[:\uff1a]|(?<=\\s)[{_OPENERS}]", head)]
    for at in marks[:12]:
        before, after = text[:at], text[at + (text[at] not in _OPENERS) :].strip()
        if before.count('"') % 2:  # Inside a quoted name.
            continue
        # The emphasis of "**Whisper to Ann:** hello" is not part of the text.
        after = after.removeprefix("**").strip() if before.count("**") % 2 else after
        if closing := re.fullmatch(r"(.*\S) (\w{1,4} .{1,200})", after):  # whisper "hello" to Ann
            own = own_text(closing[1])
            if own is not None:
                yield f"{before} {closing[2]}", own
        own = own_text(after)
        if own is not None:
            yield before, own
        elif after[:1] == '"' and after.count('"') % 2:
            return  # The text was cut short.
        else:
            yield before, after


def own_text(quotation: str) -> str | None:
    """Return the text in a quotation, or ``None`` if it is not one."""
    quotation = quotation.rstrip(" .!*`")
    inner = _inside_quotes(quotation)
    return unescaped(inner) if inner is not None and quotation[0] == '"' else inner


def at_spaces(text: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to split one line at a space, for own text that nothing sets apart."""
    if "\n" not in text:
        for space in list(re.finditer(r" +(?:[-\u2013\u2014] +)?(?=[^ ])", text[:_LONGEST_HEAD]))[
            :12
        ]:
            yield text[: space.start()], text[space.end() :]
