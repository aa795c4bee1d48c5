"""The four tabs, and the screens that they share."""
