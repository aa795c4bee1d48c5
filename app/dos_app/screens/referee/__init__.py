"""The Referee tab: one match, a whole turn, or a dispute."""
