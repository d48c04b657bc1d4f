"""Secret Hitler's rules in words."""

from collections.abc import Iterator

from hiddenroles.authoring import Words
from hiddenroles.text.language import N_
from hiddenroles.text.script import opening

from .game import SecretHitler, hitler_sees, tiles_of
from .model import Policy, Power, Role

_POWERS = {
    Power.PEEK: N_("look at the top three policies, in private"),
    Power.INVESTIGATION: N_("see, in private, the party of a player not yet investigated"),
    Power.SPECIAL_ELECTION: N_("choose the next President, after whom the usual order resumes"),
    Power.EXECUTION: N_("execute a player"),
}
_ROUND = (
    N_(
        "- The President nominates another player as Chancellor. The last elected Chancellor is"
        " barred, and so is the last elected President while more than five players are alive."
    ),
    N_(
        "- The living vote ja or nein at once, and the votes are then shown. A majority elects the"
        " government; a tie does not."
    ),
    N_(
        "- A failed vote advances the election tracker. At 3, the top policy is enacted with no"
        " power, and nobody is barred any more. Any enacted policy resets the tracker."
    ),
    N_(
        "- An elected President draws three policies, discards one in secret, and passes two to the"
        " Chancellor, who enacts one and discards the other. Neither may talk until then."
    ),
    N_(
        "- With 5 Fascist policies enacted, the Chancellor may propose a veto. If the President"
        " agrees, both policies are discarded and the tracker advances; if not, the Chancellor must"
        " enact one."
    ),
    N_("- The presidency passes to the next living seat."),
)


def rules(game: SecretHitler, words: Words) -> Iterator[str]:
    say, start, (enacted, deck) = words.say, game.start(0), tiles_of(game)
    cast = start.roles
    fascists = cast.count(Role.FASCIST)
    who = words.plural(
        "{title}, for {players} players: {liberals} Liberals, {count} Fascist and Hitler, who is"
        " in the Fascist party.",
        "{title}, for {players} players: {liberals} Liberals, {count} Fascists and Hitler, who is"
        " in the Fascist party.",
        fascists,
        title=say(game.title),
        players=game.players,
        liberals=cast.count(Role.LIBERAL),
    )
    known = say(
        "Roles are secret. A Fascist knows everyone's role, and Hitler does not know the Fascists."
    )
    if hitler_sees(game):
        known = words.plural(
            "Roles are secret. A Fascist knows everyone's role, and Hitler knows who the Fascist"
            " is.",
            "Roles are secret. A Fascist knows everyone's role, and Hitler knows who the Fascists"
            " are.",
            fascists,
        )
    yield f"{who} {known}"
    if enacted:
        yield say("The game starts with one Fascist policy enacted, which gives no power.")
    yield say(
        "The Liberals win with 5 Liberal policies, or by executing Hitler. The Fascists win with 6"
        " Fascist policies, or if Hitler is elected Chancellor once {zone} are enacted. The deck"
        " has {liberal} Liberal and {fascist} Fascist policies, and the discards are shuffled back"
        " in when fewer than 3 are left. Each round:",
        zone=game.hitler_zone,
        liberal=deck.count(Policy.LIBERAL),
        fascist=deck.count(Policy.FASCIST),
    )
    yield from map(say, _ROUND)
    powers = list(enumerate(start.table.powers, start=1))[enacted:]
    if any(power for _, power in powers):
        yield say("When a government enacts one of these, its President must use the power:")
    for number, power in powers:
        if power in _POWERS:
            line = N_("- Fascist policy {number}, {power}: {effect}.")
            yield say(line, number=number, power=words.name(power), effect=say(_POWERS[power]))
        elif power:  # It is a variant's own.
            yield say("- Fascist policy {number}: {power}.", number=number, power=words.name(power))
    yield say(
        "An executed player's role stays secret, unless it is Hitler. They no longer vote, hold"
        " office or talk, but still win with their party. Anyone may lie."
    )
    if game.claims:
        yield say(
            "After a government's policy, both its members may claim how many Liberal policies they"
            " held. The President may also claim what a peek or an investigation showed. Claims are"
            " public, and need not be true."
        )


def narration(game: SecretHitler, words: Words) -> Iterator[str]:
    count, hitler = game.start(0).roles.count(Role.FASCIST), words.name(Role.HITLER)
    if hitler_sees(game):
        who = words.plural("Fascist and Hitler", "Fascists and Hitler", count), count + 1
    else:
        who = words.plural("Fascist other than Hitler", "Fascists other than Hitler", count), count
    return opening(words, [(who, (hitler, 1))])
