"""Why a change cannot be made, as data: the app words it in the user's language."""

from enum import Enum, auto


class ChangeProblem(Enum):
    """Why a change was refused.

    Each comment names the error's `facts`. Any problem may also have `in_round`.
    """

    PLAYER_COUNT = auto()
    TABLE_FULL = auto()
    SEATED_TWICE = auto()  # name
    NOT_SEATED = auto()
    NOT_PLAYING = auto()
    TOO_FEW_LEFT = auto()
    BAD_TEAMS = auto()
    ONE_TEAM_LEFT = auto()
    PARTNER_WITH_SCORE = auto()
    YET_TO_PLAY = auto()
    POINTS_OR_WINS = auto()
    NO_CARD_VALUES = auto()
    BAD_ADJUSTMENT = auto()  # most
    REASON_TOO_LONG = auto()  # most
    ADJUSTMENT_GONE = auto()
    TARGET_OUT_OF_RANGE = auto()  # most
    TARGET_REACHED = auto()  # score
    ROUNDS_OUT_OF_RANGE = auto()  # most
    ROUNDS_PLAYED = auto()  # count
    SCORE_AT_TARGET = auto()  # target
    SCORE_OUT_OF_RANGE = auto()  # least, most
    NO_WINNER = auto()
    NO_SCORES = auto()
    NEEDS_EACH_HAND = auto()
    POOLED = auto()
    WENT_OUT = auto()
    PLAYED_A_ROUND = auto()  # number
    NOTE_TOO_LONG = auto()  # most
    FUTURE_DATE = auto()
    FUTURE_TIME = auto()
    GAME_OVER = auto()
    WINNER_HOLDS_CARDS = auto()
    TOO_MANY_COPIES = auto()  # rank, decks
    TOO_MANY_POINTS = auto()  # most
    HUGE_ROUND = auto()  # most
    HAND_TWICE = auto()  # player
    TOTAL_DISAGREES = auto()  # total, points
    NO_TOTAL = auto()
    HALF_ENTERED = auto()
    GAME_GONE = auto()
    CHANGED_ELSEWHERE = auto()
    GAME_CHANGED = auto()
    ROUND_GONE = auto()
    ROUND_CHANGED = auto()
    PLAYER_GONE = auto()
    SHARED_A_TABLE = auto()  # one, other
    MERGED_SINCE = auto()  # one, other
    OTHER_STEP = auto()
    STEP_LOST = auto()
    WOULD_NOT_READ = auto()


# These mean that the tap suited the screen on which it was made, but another change came first.
TOO_LATE = frozenset(
    {
        ChangeProblem.CHANGED_ELSEWHERE,
        ChangeProblem.GAME_CHANGED,
        ChangeProblem.ROUND_GONE,
        ChangeProblem.ROUND_CHANGED,
        ChangeProblem.OTHER_STEP,
    }
)


class ChangeError(ValueError):
    """A change that the rules or the stored state do not allow. `facts` has the details."""

    def __init__(self, problem: ChangeProblem, /, **facts: object) -> None:
        super().__init__(f"{problem.name}: {facts}")
        self.problem = problem
        self.facts = facts
