"""Text, buttons, cards and colors. They know nothing of the page that they are on."""
