"""What screens have in common: the header, the scrolling part, the message strip and Undo."""
