"""Finds the columns that pass for a player's by their numbers, but not by their headings."""

from itertools import product

from dos_storage.exchange.incoming import ImportTopic, Role
from dos_storage.exchange.spreadsheet.cells import Cells, Roles, having
from dos_storage.exchange.spreadsheet.headings import Hint, hints_within, player_under, words_of


def doubtful_players(known: Roles) -> Roles:
    """Take their role away, so that the user is asked. An empty one is left out."""
    players = having(known, Role.PLAYER)
    names = {column: words_of(player_under(column.title).name) for column in known}
    titles = {column: words_of(column.title) for column in known}
    figures = [column for column in known if column.has_numbers or column in players]
    notes = [column for column in having(known, Role.NOTE) if not hints_within(column.title)]

    def is_about_another(column: Cells) -> bool:
        """As "Ana bonus" is beside "Ana", and "A bonus" if there is a "B bonus" too."""
        words, others = names[column], [other for other in players if other is not column]
        for other, said in product(figures, (names, titles)):
            if set() < set(said[other]) < set(said[column]):
                return True
        if any(names[other] == words and titles[other] != titles[column] for other in others):
            return True  # "Ana score" and "Ana total"
        has_twin = any(name[1:] == words[1:] != [] and name != words for name in names.values())
        return has_twin and any(len(names[c]) == 1 and names[c][0][0] == words[0] for c in others)

    def is_doubtful(column: Cells) -> bool:
        words = names[column]
        if not words:  # a number; but an emoji can be a name
            return bool(column.terms)
        if (words[1:] and Hint.NUMBER in hints_within(column.title)) or is_about_another(column):
            return True
        # "Red score" may be the score of whoever is under "Red team".
        is_a_score = words != titles[column]
        return is_a_score and any(set(words) <= note.terms for note in notes)

    return {
        column: (None, None) if column.filled else (Role.LEFT_OUT, ImportTopic.NO_SCORES)
        for column in players
        if known[column][1] is not ImportTopic.AS_ASKED and is_doubtful(column)
    }
