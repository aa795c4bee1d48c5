"""Recognizes a row that sums up the rows above it, by doing the sums."""

from collections import Counter
from collections.abc import Mapping

from dos_rules.scoring import PlayerId

Figures = Mapping[PlayerId, float]


class RowsAbove:
    """Keeps the sums, extremes and wins of the rows of scores that have been read so far."""

    def __init__(self) -> None:
        self.count = 0  # since the last row of totals
        self.could_be_totals = True  # no number has fallen, as in running totals
        self._all, self._since = Counter[PlayerId](), Counter[PlayerId]()
        self._played, self._wins = Counter[PlayerId](), Counter[PlayerId]()
        self._highest: dict[PlayerId, int] = {}
        self._lowest: dict[PlayerId, int] = {}
        self._last: Mapping[PlayerId, int] = {}

    def add(self, scores: Mapping[PlayerId, int]) -> None:
        self.count += 1
        self.could_be_totals &= all(scores.get(p, 0) >= n for p, n in self._last.items())
        self._last = scores
        self._wins[max(scores, key=scores.__getitem__)] += 1
        for player, score in scores.items():
            self._all[player] += score
            self._since[player] += score
            self._played[player] += 1
            self._highest[player] = max(score, self._highest.get(player, score))
            self._lowest[player] = min(score, self._lowest.get(player, score))

    def start_again(self) -> None:
        """Note a row of totals. The next one may add up only the rows after it."""
        self.count, self._since, self._last, self.could_be_totals = 0, Counter(), {}, True

    def add_up_to(self, figures: Figures) -> bool:
        return _agree(figures, self._all) or _agree(figures, self._since)

    def are_summed_up_in(self, figures: Figures) -> bool:
        means = {player: total / self._played[player] for player, total in self._all.items()}
        others = means, self._highest, self._lowest, self._wins, self._played
        return self.add_up_to(figures) or any(_agree(figures, other) for other in others)


def _agree(written: Figures, worked_out: Figures) -> bool:
    """A mean may have been rounded, and a 0 left blank."""
    players = written.keys() | worked_out.keys()
    gaps = (abs(written.get(player, 0) - worked_out.get(player, 0)) for player in players)
    return any(worked_out.values()) and all(gap <= 0.5 for gap in gaps)
