"""Guarantee 4 for this game's own secrets: twins differ in one, and only its keepers can tell."""

from hiddenroles.games import gruen_rot_schwarz as grs
from tests.conformance.surface import only
from tests.scenes import (
    evening,
    played,
)


def test_the_action_deck():
    only(set(), evening(next_card=("red", 0)), evening(next_card=("black", 1)))


def test_the_true_roll():
    only({0}, evening(roll=3), evening(roll=8))
    honest, lying = played(evening(roll=3), grs.Report(3)), played(evening(roll=8), grs.Report(3))
    only({0}, honest, lying)
    only({0, 7}, played(honest, {7: grs.CheckRoll()}), played(lying, {7: grs.CheckRoll()}))


def test_whether_a_power_was_used_in_the_night():
    night = played(evening(), {})
    only({5}, played(night, {}), played(night, {5: grs.Investigate(0)}))
    only({7}, played(night, {}), played(night, {7: grs.CheckRoll()}))


def test_which_alien_named_the_victim():
    night = played(evening(), {})
    only({0, 1}, played(night, {0: grs.Murder(2)}), played(night, {1: grs.Murder(2)}))


def test_a_draw_between_two_victims_shifts_no_later_chance():
    night = played(evening(), {})
    disputed = played(night, {0: grs.Murder(2), 1: grs.Murder(3)})
    (victim,) = {2, 3} - set(disputed.table.alive)
    agreed = played(night, {0: grs.Murder(victim)})
    only({0, 1}, played(disputed, {}, {}), played(agreed, {}, {}))
