"""What a player needs of a solver: games in play, hints, reviews, levels and daily deals."""
