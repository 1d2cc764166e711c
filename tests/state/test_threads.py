from threading import Event

import pytest

from logreg import InputError
from logreg.numerics.resumable import completed
from logreg.state.threads import in_a_thread


def test_the_job_pauses_for_as_long_as_the_work_goes_on():
    job = in_a_thread((released := Event()).wait)
    assert [next(job), next(job)] == [None, None]
    released.set()
    assert completed(job) is True


def test_a_refusal_is_raised_in_the_job():
    def refuse():
        raise InputError("No.")

    with pytest.raises(InputError, match="No"):
        completed(in_a_thread(refuse))
