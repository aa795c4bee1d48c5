"""Learning to play: the lesson, and practice. Neither reads or changes a stored game."""
