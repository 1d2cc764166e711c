"""Drives a visit as the pages do, without Streamlit."""

from urllib.parse import parse_qs

from logreg.state.controls import with_controls
from logreg.state.opening import open_file
from logreg.state.source import Reading, StoredFile
from logreg.state.visit import Visit
from tests.samples import customers


def linked(query="data=tumours"):
    return Visit.of_link(parse_qs(query))


def with_upload(frame=None, visit=None, name="secret.csv"):
    visit = visit or linked()
    open_file(visit, Reading(StoredFile(name, (customers() if frame is None else frame).to_csv(index=False).encode())))
    assert visit.refusal is None
    return visit


def send(visit, gesture=None, **changes):
    return visit.change(lambda work: with_controls(work, changes), gesture)


def settled(visit, ask):
    """What `ask` gives once no job wants another turn."""
    while True:
        with visit.jobs.turn():
            answer = ask(visit.results())
        if not visit.jobs.unfinished:
            return answer


def finished(visit):
    return settled(visit, lambda results: results.run())
