"""Game numbers, and the deals that they stand for."""
