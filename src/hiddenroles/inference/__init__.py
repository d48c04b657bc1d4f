"""Reasoning from what one seat saw: the deals that are possible, and whole games that fit."""
