"""Exit statuses."""

DONE = 0
NOT_A_MATCH = 1
BAD_INPUT = 2
NOT_SAVED = 3
