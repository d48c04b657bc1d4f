"""Variants of the library's games. Importing one of these modules registers it."""
