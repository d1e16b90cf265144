"""Many deals at once: chunks over an executor, records and resuming, and win rates."""
