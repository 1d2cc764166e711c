from itertools import count

import pandas as pd
import pytest

import logreg


@pytest.fixture
def data():
    return logreg.prepare(pd.DataFrame({"dose": [1.5, 2.5, 0.5, 4.5], "cured": [0, 1, 0, 1]}))


def test_a_result_is_made_once_even_if_it_is_none(data):
    made = []
    assert [data.remembered("key", lambda: made.append(1)) for _ in range(3)] == [None] * 3
    assert made == [1]


def test_the_least_recently_used_result_goes(data):
    make = count().__next__
    often, once = data.remembered("often", make), data.remembered("once", make)
    for key in range(100):
        data.remembered(key, make)
        assert data.remembered("often", make) == often
    assert data.remembered("once", make) != once


def test_a_key_holds_one_version(data):
    make = count().__next__
    assert [data.remembered("key", make, version) for version in "aaba"] == [0, 0, 1, 2]
