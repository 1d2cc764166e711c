from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

from logreg.cache import Cache, cached_property
from logreg.numerics.resumable import completed


def test_a_result_is_made_once_even_if_it_is_none():
    cache, made = Cache(), []
    assert [cache.get("key", lambda: made.append(1)) for _ in range(3)] == [None] * 3
    assert made == [1]


def test_the_least_recently_used_result_goes():
    cache, make = Cache(most=48), count().__next__
    often, once = cache.get("often", make), cache.get("once", make)
    for key in range(100):
        cache.get(key, make)
        assert cache.get("often", make) == often
    assert cache.get("once", make) != once


def test_a_key_holds_one_version():
    cache, make = Cache(), count().__next__
    assert [cache.get("key", make, version) for version in "aaba"] == [0, 0, 1, 2]


def test_resumable_work_is_kept_only_once_it_has_ended():
    cache, tries = Cache(), count()

    def work():
        number = next(tries)
        yield None
        return number

    next(cache.awaited("key", work))
    assert [completed(cache.awaited("key", work)) for _ in range(2)] == [1, 1]


def test_one_visitors_slow_property_does_not_hold_up_anothers():
    both_inside = Barrier(2, timeout=10)

    class Visitor:
        @cached_property
        def place(self):
            return both_inside.wait()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda visitor: visitor.place, [Visitor(), Visitor()])) == [0, 1]
