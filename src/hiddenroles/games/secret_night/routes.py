"""Shortest routes over links between spaces."""

from collections.abc import Iterable, Mapping


def neighbours(names: Iterable[str], links: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Return the spaces that are one link from each, among the spaces named."""
    near: dict[str, list[str]] = {name: [] for name in names}
    for one, other in links:
        if one in near and other in near:
            near[one].append(other)
            near[other].append(one)
    return near


def routes(
    start: str, near: Mapping[str, Iterable[str]], avoid: str | None = None
) -> dict[str, tuple[str, ...]]:
    """Return a shortest route, as the spaces stepped on, to each space in reach, nearest first."""
    found: dict[str, tuple[str, ...]] = {start: ()}
    queue = [start]
    for space in queue:
        route = found[space]
        for step in near[space]:
            if step not in found and step != avoid:
                found[step] = route + (step,)  # noqa: RUF005
                queue.append(step)
    return found
