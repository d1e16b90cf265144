"""Why a Klondike position is lost: a proof, its checker, and words for a player."""
