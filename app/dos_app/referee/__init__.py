"""The Referee tab: one match, or a whole turn."""
