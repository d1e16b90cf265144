"""Klondike with unknown cards: the fair player, and the odds."""
