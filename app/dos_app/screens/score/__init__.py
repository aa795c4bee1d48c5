"""The Score tab: a new game, the scoreboard and round entry."""
