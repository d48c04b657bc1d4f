"""Encodings for the example game, as text for the `werewolf` fixture."""

REGISTER = "authoring.register(Werewolf, Rules, View"

DECLARED = """
class Own(authoring.Encoding):
    def axes(self, game):
        return {"night": range(1, game.players + 1)}

    def declare(self, game, features):
        features.keep("night", 0)
        features.on(NightFell, "night")
        features.add("alive", "seat", "The living.")
        features.add("victims", "night seat", "Who was killed.")
        features.on(Killed, "victim")
        features.add("accused", "seat seat", "Count: who accused whom.", count=True)
        features.on(Voted, "votes")
        features.add("own_victims", "night seat", "Whom the viewer attacked.")
        features.on(PackChose, lambda victims, viewer: victims[viewer])
        features.add("own_votes", "seat", "Whom the viewer accused.", over=game.players)
        features.on(Voted, lambda votes, viewer: None if viewer is None else votes[viewer])
        features.add("options", "", "The legal moves.", lambda legal_moves: len(legal_moves) / 20)
"""

#: The same features, as release 1.1 has them written.
BY_HAND = """
class Own(authoring.Encoding):
    def axes(self, game):
        return {"night": range(1, game.players + 1)}

    def blocks(self, game):
        yield "alive", "seat", "The living."
        yield "victims", "night seat", "Who was killed."
        yield "accused", "seat seat", "Count: who accused whom."
        yield "own_victims", "night seat", "Whom the viewer attacked."
        yield "own_votes", "seat", "Whom the viewer accused."
        yield "options", "", "The legal moves."

    def write(self, view, out, at):
        for seat in view.table.alive:
            out[at.alive[seat]] = 1.0
        out[at.options] = len(view.legal_moves) / 20

    def follow(self, news, view, out, at, so_far):
        night, votes = so_far or (0, Counter())
        for event in news:
            if isinstance(event, NightFell):
                night = event.night
            elif isinstance(event, Killed):
                out[at.victims[night][event.victim]] = 1.0
            elif isinstance(event, PackChose):
                out[at.own_victims[night][event.victims[view.seat]]] = 1.0
            elif isinstance(event, Voted):
                for seat, target in enumerate(event.votes):
                    votes[seat, target] = n = votes[seat, target] + 1
                    out[at.accused[seat][target]] = n / (n + 1)
                    if seat == view.seat:
                        out[at.own_votes[target]] = n / view.game.players
        return night, votes
"""

ONE_MORE = """
class Own(authoring.Encoding):
    def blocks(self, game):
        yield from super().blocks(game)
        yield "late", "", "It is past the first night."

    def write(self, view, out, at):
        super().write(view, out, at)
        out[at.late] = float(view.table.night > 1)
"""


def encoded_by(werewolf, source):
    return werewolf(REGISTER, f"{source}\n{REGISTER}, encoding=Own")
