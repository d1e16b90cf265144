"""Many deals at once: chunks over an executor, and win rates."""
