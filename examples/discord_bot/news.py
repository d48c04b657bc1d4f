"""What the channel is told. While a game runs, all of it comes from a spectator's view."""

from collections.abc import Iterator

import attrs

import hiddenroles as hr
from hiddenroles import svg, text

from .markup import MAX_MESSAGE, escape, pages
from .table import Post, Table

#: Leaves room for the countdown, which a turn's post gets when it is sent.
_LONGEST = MAX_MESSAGE - 100


def between(before: Table, after: Table) -> list[Post]:
    """Return the posts for a change. A hidden move has none, so nobody learns who made it when."""
    if after.state is None:
        return []
    view, old = after.view(None), before.state and before.view(None)
    lines = list(_comings_and_goings(before, after))
    events = view.events[len(old.events) if old else 0 :]
    lines += [escape(after.describe(event, mentions=True)) for event in events]
    if (old and old.step == view.step) or _same_turn(before, after):
        return [Post(page) for page in pages(lines)]
    drawing = svg.render(view, after.names(), language=after.language)
    if view.outcome is None:
        question = text.menu(view, after.names(), language=after.language).question
        pings = [person.user for person in after.awaited]
        lines += [f"**{escape(question)}**", " ".join(f"<@{user}>" for user in pings)]
        return _posts(lines, Post("", "turn", pings, drawing))
    summary = escape(after.describe(view, mentions=True))
    ending = [f"### {after.say('Recap')}", summary, *standings(after)]
    recap = text.recap(after.state, after.names(), language=after.language)
    last = Post("", "end", drawing=drawing, recap=recap)
    return [*map(Post, pages(lines)), *_posts(ending, last)]


def instead_of_files(table: Table, post: Post) -> list[Post]:
    """Return what follows a post whose files were refused: the recap, or the table in words."""
    return [*map(Post, pages([escape(post.recap or table.describe(table.view(None)))]))]


def standings(table: Table) -> Iterator[str]:
    """Return the lines of the standings, for a game that is played as a match."""
    games, outcomes, names = table.game.match_games, table.outcomes(), table.names(mentions=True)
    if games > 1 and outcomes:
        yield "### " + table.say("Points after game {n} of {all}", n=len(outcomes), all=games)
        rows = hr.standings(outcomes)
        yield from (escape(f"#{row.rank} {names[row.seat]}: {row.points}") for row in rows)
        if not table.match_goes_on:
            first = escape(", ".join(names[row.seat] for row in rows if row.rank == 1))
            yield f"**{table.say('The match goes to {names}.', names=first)}**"


def _posts(lines: list[str], last: Post) -> list[Post]:
    *earlier, content = pages(lines, _LONGEST)
    return [*map(Post, earlier), attrs.evolve(last, content=content)]


def _comings_and_goings(before: Table, after: Table) -> Iterator[str]:
    # A bot takes over from a silent player unannounced, or all would know their last moves.
    for was, now in zip(before.people, after.people, strict=True):
        if now.left and not was.left:
            yield after.say("{name} left, and a bot plays on.", name=f"<@{now.user}>")
        elif was.left and not now.left:
            yield after.say("{name} is back.", name=f"<@{now.user}>")


def _same_turn(before: Table, after: Table) -> bool:
    """Return whether one person moved and goes on alone. Their panel already asks them."""
    if not (before.state and after.state and after.state.step == before.state.step + 1):
        return False
    movers = [person.seat for person in after.people if person.moved == before.state.step]
    return len(movers) == 1 and before.asked == movers == after.asked
