"""A new way to score must stay a small change: a class, and its sentences."""

import re
from pathlib import Path

import pytest

from dos_app.words.scoring import scoring_words
from dos_rules import HouseRules, Scoring
from dos_rules.variants import leaders_by_scoring, scoring_of

ROOT = Path(__file__).parents[2]


def test_only_three_files_name_a_way_to_score():
    names_one = re.compile(r"Scoring\.[A-Z]|WinnerScores|LowestWins|\.scoring (==|!=|is) [\"']")
    sources = [*ROOT.glob("app/**/*.py"), *ROOT.glob("storage/**/*.py")]
    assert {
        path.relative_to(ROOT).as_posix()
        for path in sources
        if names_one.search(path.read_text(encoding="utf-8"))
    } == {"app/dos_rules/scoring.py", "app/dos_rules/variants.py", "app/dos_app/words/scoring.py"}


@pytest.mark.parametrize("scoring", Scoring)
def test_each_way_has_its_sentences_and_knows_its_leader(scoring):
    assert "{target}" in scoring_words(scoring).goal_to_target
    leader = "high" if scoring_of(HouseRules(scoring=scoring)).highest_wins else "low"
    assert leaders_by_scoring({"low": 3, "middle": 5, "high": 9})[scoring] == {leader}
