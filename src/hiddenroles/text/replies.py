"""Finding the answer in a reply, by its layout alone: thinking, labels, tags, JSON and Markdown.

A reply can be long and hostile, so every pattern here runs in time linear in its length.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hiddenroles.text.quoting import unescaped

_OPENER_OF = {'"': '"', "'": "'", "\u201d": "\u201c", "\u2019": "\u2018", "\u00bb": "\u00ab"}
_OPENER_OF |= {"\u201c": "\u201e", "\u300d": "\u300c"}
_OPENERS = "".join(_OPENER_OF.values())
_WRAPPERS = _OPENER_OF | {mark: mark for mark in "*_`"} | {">": "<", "]": "["}
_FENCE = re.compile(r"(```|``|~~~)(?:[\w+-]{0,20}[ \t]*\r?\n)?(.*?)\1", re.DOTALL)
_BULLET = re.compile(r"^[ \t]{0,8}(?:[-*+>\u2022]|#{1,6}|\d{1,2}[.)](?= +[^\d\s])) +", re.MULTILINE)
# The Markdown before a label. A line that begins with ">" is a quotation, and so has no label.
_MARKDOWN = r"^[-+*_#`\u2022 \t]*+(?:\d{1,2}[.)][*_ \t]*+)?"
_THINKING = r"(?:\w{1,9}:)?(?:think|thinking|thoughts?|reasoning|analysis|scratchpad|reflection)"
_TAG = re.compile(
    r"<(answer|move|action|vote|choice|decision|final|final_answer)>(?P<tagged>[^<]*+)</\1>"
    r"|\${0,2}\\boxed\{(?:\\text(?:bf)?\{)?(?P<boxed>[^{}]*+)\}\}?\${0,2}",
    re.IGNORECASE,
)
_OBJECT = re.compile(r'\{\s*+"')
#: Longer than the words of any move before its own text, with the longest of names.
_LONGEST_HEAD = 300


class Answer(NamedTuple):
    """A part of a reply that is set apart as its answer."""

    text: str
    #: Whether it is outside any sentence, with nothing after it but a reason.
    stands_alone: bool


class Layout:
    """Finds answers, given regular expressions for the label of an answer and that of a reason."""

    def __init__(self, label: str, reason: str) -> None:
        flags = re.IGNORECASE | re.MULTILINE
        self.label, self.reason = re.compile(label, flags), re.compile(reason, flags)
        self._labelled = re.compile(
            rf"{_MARKDOWN}{label}(?:[:=\uff1a][*_]*|[-\u2013\u2014] )", flags
        )
        self._heading = re.compile(rf"{_MARKDOWN}{label}\r?$", flags)
        # A reason begins a line or a clause outside quotation marks. It is one line, or a list.
        self._reasons = re.compile(
            r'"(?:\\.|[^"\\\n])*+"?'
            rf'|(?P<reason>(?:{_MARKDOWN}|(?:(?<=[.!"])| ?[-,;/|(\u2013\u2014]) ?[*_]{{0,3}})'
            rf"{reason}[:\uff1a][*_]*\s*+.*(?:\n[ \t]*+(?:[-*\u2022]|\d+[.)]) .*)*)",
            flags,
        )

    def answers(self, reply: str) -> list[Answer]:
        """Return what a reply's labels, tags and final JSON object set apart, in order."""
        before, json = _split_at_object(reply)
        tags = list(_TAG.finditer(before))
        labels = list(self._labelled.finditer(reply))
        if not (labels or tags or json):
            labels = list(self._heading.finditer(reply))
        if labels:
            tags = [tag for tag in tags if tag.start() < labels[0].start()]
        found = []
        for tag, end in zip(tags, _ends(tags, reply), strict=True):
            after, alone = self._before_reasons(reply[tag.end() : end])
            alone = alone and not after.strip(".*_") and self._is_apart(reply, tag.start())
            found.append(Answer(tag["tagged"] or tag["boxed"] or "", alone))
        for label, end in zip(labels, _ends(labels, reply), strict=True):
            text = reply[label.end() : end]
            if text.strip() or label is labels[-1]:  # A label above another is only a heading.
                found.append(Answer(*self._before_reasons(text)))
        if json and not labels:
            alone = self._is_apart(reply, len(before)) and not _OBJECT.search(before)
            found.append(Answer(json, alone))
        return found

    def _before_reasons(self, text: str) -> tuple[str, bool]:
        """Return the text up to its first labelled reason, and whether only reasons follow."""
        if text.count("```") % 2:  # The fence was opened above the label.
            text = text.rstrip().removesuffix("```")
        first = next((found for found in self._reasons.finditer(text) if found["reason"]), None)
        if first is None:
            return text.strip(), True
        left = self._reasons.sub(lambda found: "" if found["reason"] else found[0], text)
        return text[: first.start()].strip(), not left[first.start() :].strip()

    def _is_apart(self, reply: str, start: int) -> bool:
        """Return whether a tag or an object is no part of a sentence, as in "I won't say {...}"."""
        line = reply[max(0, start - 200) : start].rpartition("\n")[2]
        lead = re.sub(r"(?:`+\w*)?[*_ \t]*$", "", re.split(r"[.!?] ", line)[-1], count=1)
        if line.lstrip().startswith(">"):
            return False
        return lead[-1:] in ".!:" or self.label.fullmatch(lead) is not None


def _ends(marks: list[re.Match[str]], reply: str) -> list[int]:
    """Return where the text after each mark ends: at the next one, or with the reply."""
    return [*(mark.start() for mark in marks), len(reply)][1:]


def _split_at_object(reply: str) -> tuple[str, str]:
    """Return what comes before the JSON object that a reply ends in, and that object, if any."""
    body, depth = reply.rstrip("`~ \t\r\n"), 0
    if body.endswith("}"):
        # It is read backwards, so an escaped quotation mark has its backslash after it.
        for mark in re.finditer(r'"(?:[^"]|"\\)*+"?|[{}]', body[::-1]):
            depth += {"}": 1, "{": -1}.get(mark[0], 0)
            if depth == 0:
                start = len(body) - mark.end()
                return (body[:start], body[start:]) if _OBJECT.match(body, start) else (reply, "")
    return reply, ""


def is_object(text: str) -> bool:
    """Return whether the whole of a text has the outline of one JSON object."""
    return bool(text) and _split_at_object(text) == ("", text)


def without_thinking(reply: str) -> str:
    """Return what follows a reply's thinking. If the thinking is never closed, nothing does."""
    before, _ = _split_at_object(reply)  # A tag in a string of that object is only text.
    spoken = re.split(rf"(?i)</{_THINKING}>|\[/{_THINKING}\]", before)[-1]
    if re.search(rf"(?i)<{_THINKING}>|\[{_THINKING}\]", spoken):
        return ""
    return reply[len(before) - len(spoken) :].strip()


def unwrapped(text: str) -> str:
    """Return text less the fence, tag, emphasis, quotation marks or bullet round all of it."""
    for _ in range(8):
        text = text.strip()
        body = text.removesuffix(".")
        if (fence := _FENCE.match(body)) and fence.end() == len(body):
            text = fence[2]
        elif tag := _TAG.fullmatch(body):
            text = tag["tagged"] or tag["boxed"] or ""
        elif len(body) > 1 and body[0] == _WRAPPERS.get(body[-1]) and not body.startswith("<!"):
            text = body[1:-1]
        elif bullet := _BULLET.match(text):
            text = text[bullet.end() :]
    return text.strip()


def without_bullets(text: str) -> str:
    """Return a list as plain lines."""
    return _BULLET.sub("", text)


def with_own_text(text: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to split an answer into a move and the player's own text, best first.

    That text is one quotation, or else the rest of the line after a colon.
    """
    head = text[:_LONGEST_HEAD]
    marks = [found.start() for found in re.finditer(f"[:\uff1a]|(?<=\\s)[{_OPENERS}]", head)]
    for at in marks[:12]:
        before, after = text[:at], text[at if text[at] in _OPENERS else at + 1 :].strip()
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
        elif "\n" in after or re.match("[\"\u201c\u201e\u00ab]|['\u2018].*['\u2019](?!\\w)", after):
            return  # The quotation is cut short, or something follows the text.
        else:
            yield before, after


def own_text(quotation: str) -> str | None:
    """Return the text in a quotation, or ``None`` if it is not exactly one."""
    quotation = quotation.rstrip(" .!*`")
    if len(quotation) < 2 or _OPENER_OF.get(quotation[-1]) != quotation[0]:
        return None
    inner = quotation[1:-1]
    # An apostrophe is no closing mark, and neither is an escaped one.
    if quotation[-1] in re.sub(r"\\.|(?<=\w)['\u2019](?=\w)", "", inner, flags=re.DOTALL):
        return None
    return unescaped(inner) if quotation[0] == '"' else inner
