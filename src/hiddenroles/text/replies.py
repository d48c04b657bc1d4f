"""Finding the answer in a reply, which may have Markdown, a label and reasoning around it.

A reply can be long and hostile, so every pattern here runs in time linear in its length.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from hiddenroles.text.quoting import unescaped

_OPENER_OF = {'"': '"', "'": "'", "\u201d": "\u201c", "\u2019": "\u2018", "\u00bb": "\u00ab"}
_OPENER_OF |= {"\u201c": "\u201e", "\u300d": "\u300c"}
_OPENERS = "".join(_OPENER_OF.values())
_WRAPPERS = _OPENER_OF | {mark: mark for mark in "*_`"}
_FENCE = re.compile(r"(```|~~~)(?:[\w+-]{0,20}[ \t]*\r?\n)?(.*?)\1", re.DOTALL)
_LABEL = re.compile(
    r"(?:^|(?<=[.!?] ))[ \t>*_#`-]{0,12}(?:(?:my|final|chosen) ){0,2}"
    r"(?:(?:move|answer|action|decision|choice)[*_ ]{0,4}[:=\uff1a](?:\*\*|__)?"
    r"|(?=vote[*_ ]{0,4}:))",
    re.IGNORECASE | re.MULTILINE,
)
_BULLET = re.compile(r"^[ \t]{0,8}(?:[-*+>\u2022]|\d{1,2}[.)](?= +[^\d\s])) +", re.MULTILINE)
_DOUBT = re.compile(
    r"\b(?:actually|wait|instead|rather|unless|otherwise|second thoughts?|never ?mind|scratch that"
    r"|changed? my mind|kidding|maybe|perhaps)\b|^\W{0,8}(?:or|but|if|no|not)\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|never|avoid|cannot|if|example)\b|n['\u2019]t\b", re.IGNORECASE)
_CONTINUATION = re.compile(
    rf"(?:or|and|then|but|if|is|was|would|could|might|seems)\b|[({_OPENERS}]", re.IGNORECASE
)
_REASON = re.compile(r"\b(?:because|since)\b", re.IGNORECASE)
#: Longer than the words of any move before its own text, with the longest of names.
_LONGEST_HEAD = 300


def without_thoughts(reply: str) -> str:
    """Return a reply less the block in which a reasoning model thinks aloud."""
    reply = reply.strip().removeprefix("\ufeff")
    if reply.startswith("<think>") and "</think>" in reply:
        return reply.partition("</think>")[2].strip()
    return reply


def unwrapped(text: str) -> str:
    """Return text less the fence, emphasis, quotation marks or bullet around the whole of it."""
    for _ in range(8):
        text = text.strip()
        body = text.removesuffix(".")
        if (fence := _FENCE.match(body)) and fence.end() == len(body):
            text = fence[2]
        elif len(body) > 1 and body[0] == _WRAPPERS.get(body[-1]):
            text = body[1:-1]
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


def bare_words(text: str) -> str:
    """Return the words of a move, less list bullets and a reason that is given after them."""
    move, *reason = _REASON.split(text, maxsplit=1)
    if reason and (_DOUBT.search(reason[0]) or re.search(r"\bbut\b|[.!?;\n]\s*\w", reason[0])):
        move = text
    return _BULLET.sub("", move)


def has_label(text: str) -> bool:
    """Return whether some part of the text is marked as the answer."""
    return _LABEL.search(text) is not None


def marked(reply: str) -> tuple[list[str], list[str]]:
    """Return the parts of a reply that are marked as its answer, and the lines that could undo it.

    The marks are a label such as "Move:"; failing that, code fences; failing that, JSON's braces.
    """
    _, *labelled = _LABEL.split(reply)
    if labelled:
        parts = [_first_block(text) for text in labelled]
        return [block for block, _ in parts], parts[-1][1].splitlines()
    pieces = _FENCE.split(reply)
    prose, blocks = pieces[::3], pieces[2::3]
    start, end = reply.find("{"), reply.rfind("}") + 1
    if not blocks and 0 <= start < end:
        prose, blocks = [reply[:start], reply[end:]], [reply[start:end]]
    for before in prose[:-1]:
        if _DENIAL.search(re.split(r"[.!?]\s|\n", before.strip())[-1]):
            return [], []
    return blocks, "\n".join(prose).splitlines()


def _first_block(text: str) -> tuple[str, str]:
    """Split what follows a label into the answer and the rest."""
    own_line = not text.partition("\n")[0].strip()
    text = text.strip()
    if fence := _FENCE.match(text):
        return fence[2], text[fence.end() :]
    if text.startswith("{") and (end := text.rfind("}") + 1):
        return text[:end], text[end:]
    block, _, rest = text.partition("\n\n" if own_line else "\n")
    return block, rest


def is_doubt(line: str) -> bool:
    """Return whether a line may take back the answer beside it."""
    return _DOUBT.search(line) is not None


def with_own_text(text: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to split an answer into a move and the player's own text, best first."""
    if _LABEL.match(text):  # Then the answer ends with its line.
        return
    head = text[:_LONGEST_HEAD]
    marks = [found.start() for found in re.finditer(f"[:\uff1a]|(?<=\\s)[{_OPENERS}]", head)]
    for at in marks[:12]:
        before, after = text[:at], text[at + (text[at] not in _OPENERS) :].strip()
        if before.count('"') % 2:  # Inside a quoted name.
            continue
        # The emphasis of "**Whisper to Ann:** hello" is not part of the text.
        after = after.removeprefix("**").strip() if before.count("**") % 2 else after
        if closing := re.fullmatch(r"(.*\S) (to .{1,200})", after):  # whisper "hello" to Ann
            own = own_text(closing[1])
            if own is not None:
                yield f"{before} {closing[2]}", own
        own = own_text(after)
        if own is not None:
            yield before, own
        elif has_label(after.partition("\n")[2]) or (after[:1] == '"' and after.count('"') % 2):
            return  # The text is not the player's last word, or it was cut short.
        else:
            yield before, after


def own_text(quotation: str) -> str | None:
    """Return the text in a quotation, or ``None`` if it is not one."""
    quotation = quotation.rstrip(" .!*`")
    inner = _inside_quotes(quotation)
    return unescaped(inner) if inner is not None and quotation[0] == '"' else inner


def at_spaces(text: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to split one line at a space, for own text that nothing sets apart."""
    if "\n" not in text and not has_label(text):
        for space in list(re.finditer(r" +(?:[-\u2013\u2014] +)?(?=[^ ])", text[:_LONGEST_HEAD]))[
            :12
        ]:
            yield text[: space.start()], text[space.end() :]


def is_continuation(own: str) -> bool:
    """Return whether text after a move may be more of the same sentence, and not a message."""
    return _CONTINUATION.match(own) is not None
