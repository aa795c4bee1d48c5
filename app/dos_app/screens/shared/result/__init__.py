"""A finished game: the winner, the chart and the awards, on screen and as a picture."""
