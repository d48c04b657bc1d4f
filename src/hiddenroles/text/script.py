"""The lines with which a game master lets some players see others, at a table with real cards."""

from collections.abc import Iterator

from hiddenroles.text.default import Words

#: What some players are called, and how many they are.
Group = tuple[str, int]


def opening(words: Words, sightings: list[tuple[Group, Group | None]]) -> Iterator[str]:
    """Yield a script in which each group in turn opens its eyes, to see another's raised thumbs."""
    yield words.say("Everyone, close your eyes and hold out a fist.")
    for (who, count), seen in sightings:
        if seen:
            yield words.plural(
                "{who}, raise your thumb.", "{who}, raise your thumbs.", seen[1], who=seen[0]
            )
        yield words.plural(
            "{who}, open your eyes and look around.",
            "{who}, open your eyes and look around, and at each other.",
            count,
            who=who,
        )
        yield closing(words, (who, count))
        if seen:
            yield words.say("All thumbs go down.")
    yield words.say("Everyone, open your eyes.")


def closing(words: Words, group: Group) -> str:
    """Return the line that ends a group's turn to look."""
    who, count = group
    return words.plural("{who}, close your eyes.", "{who}, close your eyes.", count, who=who)
