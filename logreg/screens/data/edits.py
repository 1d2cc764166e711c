"""What each control of the table of columns does to the work."""

from collections.abc import Mapping
from typing import Any

from logreg.data.feature_kinds import with_kind
from logreg.metrics.ranking import Ranking
from logreg.screens.data.listing import Listing
from logreg.screens.data.summary import found_notices
from logreg.state.offers import with_offer
from logreg.state.renaming import with_class_names, with_column_name
from logreg.state.work import Work

Edit = Mapping[str, Any]  # a control's `action` and `value`, and its `column` as a position in the frame


def column_of(work: Work, edit: Edit) -> str | None:
    return work.source.table.frame.columns[int(edit["column"])] if "column" in edit else None


def edited(work: Work, edit: Edit, ranking: Ranking | None) -> Work:
    """`ranking` is that of this work, if it is finished. Without one, what was offered from it has lapsed."""
    data, name, value = work.data, column_of(work, edit) or "", edit["value"]
    match edit["action"]:
        case "use":
            return work.using([*data.features, name] if value else [each for each in data.features if each != name])
        case "kind":
            return work.chosen(with_kind(data.table, work.choices, name, value))
        case "name":
            return with_column_name(work, name, value)
        case "yes":
            return with_class_names(work, (value, data.classes.no))
        case "no":
            return with_class_names(work, (data.classes.yes, value))
        case "few" if ranking:
            return work.using(sorted(ranking.kept, key=data.features.index))
        case "offer":
            return with_offer(work, edit["message"], value, found_notices(data, ranking))
        case "search" | "order":
            return work.with_part(Listing, page=0, **{edit["action"]: value})
        case "page":
            return work.with_part(Listing, page=int(value))
    return work
