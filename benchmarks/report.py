"""One line of the benchmark's table."""

from typing import NamedTuple

HEADER = "| Measure | App | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"


class Row(NamedTuple):
    name: str
    app: float
    against: float
    target: float
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.app / self.against
        figures = (
            f"{value:,.{int(value < 100)}f} {self.unit}" for value in (self.app, self.against)
        )
        shown = f"{ratio:.2f}x" if self.target >= 0.1 else f"1/{1 / ratio:.0f}"
        target = f"{self.target:g}x" if self.target >= 0.1 else f"1/{1 / self.target:.0f}"
        met = "yes" if ratio <= self.target else "NO"
        return f"| {' | '.join((self.name, *figures, shown, target, met))} |"
