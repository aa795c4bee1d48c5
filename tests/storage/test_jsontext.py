"""Parsing a file in steps gives what the `json` module gives in one."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_storage.errors import DataError, DataProblem
from dos_storage.formats import json_text
from dos_storage.work import finish
from tests.support import many_games

AWKWARD = st.text('"\\[]{},: é', max_size=4)
VALUES = st.recursive(
    st.none() | st.integers(-999, 999) | AWKWARD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(AWKWARD, inner, max_size=3),
)


def parse(text):
    return finish(json_text.read_json(text.encode()))


@given(VALUES, st.sampled_from([None, 1]))
def test_a_document_and_each_copy_with_a_character_missing_read_as_json_does(value, indent):
    whole = json.dumps(value, indent=indent)
    for text in (whole, *(whole[:n] + whole[n + 1 :] for n in range(len(whole)))):
        try:
            expected = json.loads(text, object_pairs_hook=json_text._object)
        except ValueError:
            with pytest.raises(DataError):
                parse(text)
        else:
            assert parse(text) == expected


def test_a_backup_is_parsed_a_game_at_a_time():
    assert len(list(json_text.read_json(many_games(50)))) > 50


def test_depth_is_counted_across_the_steps_of_a_long_file():
    brackets_in_text = json.dumps("[" * 600_000)
    assert parse("[" * 32 + brackets_in_text + "]" * 32)
    with pytest.raises(DataError) as caught:
        parse("[" * 30 + brackets_in_text + ", [[[]]]" + "]" * 30)
    assert caught.value.problem is DataProblem.TOO_DEEP
