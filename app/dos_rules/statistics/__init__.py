"""Statistics over many games: who is best, the series between rivals, and the records."""
