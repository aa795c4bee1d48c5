"""The rules of DOS, on the standard library alone. `__all__` is the public API."""

from dos_rules import changes
from dos_rules.cards import DECK, FACES, Card, Color, Rank, TooManyCopies
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import Game
from dos_rules.matches import Match, MatchKind, NoMatch, Reason, judge
from dos_rules.notation import UnreadableCard, parse_cards
from dos_rules.scoring import Adjustment, Deal, HouseRules, Missed, Round, Scoring
from dos_rules.turns import TooBigToSearch, Turn, best_turn, legal_matches

__all__ = [
    "DECK",
    "FACES",
    "Adjustment",
    "Card",
    "ChangeError",
    "ChangeProblem",
    "Color",
    "Deal",
    "Game",
    "HouseRules",
    "Match",
    "MatchKind",
    "Missed",
    "NoMatch",
    "Rank",
    "Reason",
    "Round",
    "Scoring",
    "TooBigToSearch",
    "TooManyCopies",
    "Turn",
    "UnreadableCard",
    "best_turn",
    "changes",
    "judge",
    "legal_matches",
    "parse_cards",
]
