"""The moves of the two-device test. Each makes a change on a real device, and then in its model.

A move is a function of a `Side` and a source of chance. If it has nothing to act on, it returns.
"""


def pick(rng, options):
    options = list(options)
    return rng.choice(options) if options else None
