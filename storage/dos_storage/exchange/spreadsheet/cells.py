"""One column's heading and cells, as the rules that work out its role see them."""

from collections.abc import Callable
from dataclasses import dataclass

from dos_storage.exchange.incoming import Role
from dos_storage.exchange.spreadsheet.figures import Figures, RoleAndReason
from dos_storage.exchange.spreadsheet.headings import hint_of, terms_of
from dos_storage.exchange.spreadsheet.scores import is_blank, is_formula, read_number


@dataclass(eq=False)
class Cells:
    """One column's heading and sample of cells, while its role is being worked out."""

    title: str
    cells: list[str]
    is_hidden: bool

    def __post_init__(self) -> None:
        self.hint = hint_of(self.title)
        self.terms = terms_of(self.title)
        self.filled = [cell for cell in self.cells if not is_blank(cell)]
        self.figures = Figures(self.hint, list(map(read_number, self.cells)), self.is_hidden)

    def mostly(self, test: Callable[[str], object]) -> bool:
        first = self.filled[:20]
        return 2 * sum(bool(test(cell)) for cell in first) > len(first)

    @property
    def has_numbers(self) -> bool:
        return 2 * len(self.figures.numbers) >= max(1, len(self.filled))

    @property
    def has_words(self) -> bool:
        return bool(self.filled) and not self.has_numbers and not self.mostly(is_formula)


Roles = dict[Cells, RoleAndReason]


def having(known: Roles, role: Role | None) -> list[Cells]:
    return [column for column, (its_role, _reason) in known.items() if its_role is role]
