"""Taking up what a notice offers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from logreg.data.gap_notices import folded
from logreg.data.notices import Notice
from logreg.state.controls import with_controls
from logreg.state.renaming import confirming
from logreg.state.source import file_source
from logreg.state.tables import with_file
from logreg.state.work import Work


def with_offer(work: Work, message: str, label: str, found: Sequence[Notice] = ()) -> Work:
    """The same work if the notice has gone meanwhile, as after a second click. `found` are those of a job."""
    data, reading = work.data, work.source.reading
    for notice in (*data.table.notices, *data.notices, *folded(data.notices), *found):
        for offer in notice.offers if notice.message == message else ():
            if offer.label != label:
                continue
            changes = dict(offer.changes)
            if reading and notice in data.table.notices:
                return with_file(work, file_source(reading.again(replace(reading.asked, **changes))))
            if "confirmed" in changes:
                return confirming(work, changes["confirmed"])
            dropped = work.dropping_all_but(changes.get("features", data.features))
            return work.chosen(work.choices.but(**changes)).but(dropped=dropped)
    return work


def applied_with_offers(work: Work, changes: Mapping[str, Any]) -> Work:
    if "confirmed" in changes:
        return confirming(work, tuple((column, kind) for column, kind in changes["confirmed"]))
    return with_offer(work, *changes["offer"]) if "offer" in changes else with_controls(work, changes)
