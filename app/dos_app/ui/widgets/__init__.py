"""Text, buttons, cards and colors. They reach their page only through `current_taps`."""
