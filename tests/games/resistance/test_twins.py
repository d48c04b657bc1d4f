"""Guarantee 4 for this game's own secrets: twins differ in one, and only its keepers can tell."""

from hiddenroles.games import resistance as res
from tests.conformance.surface import only
from tests.scenes import (
    played,
    resistance,
    sabotaged_by,
)


def test_who_played_a_failure():
    only({0, 1}, sabotaged_by(0, resistance()), sabotaged_by(1, resistance()))


def test_a_card_seen_through_close_eye():
    start = played(resistance("close_eye"), res.GivePlot("close_eye", 4))
    only({0, 1}, sabotaged_by(0, start), sabotaged_by(1, start))
    look = res.UsePlot("close_eye", 1)
    only({0, 1, 4}, played(sabotaged_by(0, start), look), played(sabotaged_by(1, start), look))


def test_the_order_of_the_plot_deck():
    only(set(), resistance("close_eye", "close_eye"), resistance("close_eye", "no_confidence"))


def test_the_order_in_which_plots_were_drawn():
    plots = "open_up", "close_eye"
    only(set(), resistance(*plots, players=7), resistance(*plots[::-1], players=7))


def test_the_seed_of_a_game_whose_deal_is_fixed():
    only(set(), sabotaged_by(0, resistance(seed=1)), sabotaged_by(0, resistance(seed=2)))
