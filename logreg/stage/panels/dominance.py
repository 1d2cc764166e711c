"""The question to ask of a column that does most of the work."""

from logreg.data.dataset import Dataset
from logreg.data.notices import KNOWN_BEFORE, Notice, NoticeKind, Offer, unconfirmed
from logreg.metrics.ranking import Ranking
from logreg.phrases import shortened
from logreg.stage.blocks import button, group, text
from logreg.stage.scene import Block


def dominance_notices(data: Dataset, ranking: Ranking) -> list[Notice]:
    """One or none. The warning about a leak asks the same question, so a column that has that gets no other."""
    name = ranking.dominant
    if name is None or any(each.kind is NoticeKind.LEAK and each.column == name for each in data.notices):
        return []
    message = (
        f"“{name}” does most of the predicting. {KNOWN_BEFORE} "
        "If it is only known afterwards, the model looks better here than it will be in use."
    )
    others = tuple(each for each in data.features if each != name)
    notice = Notice(NoticeKind.DOMINANT, message, name, (Offer(f"Drop {name}", (("features", others),)),))
    return list(unconfirmed([notice], data.choices.confirmed))


def dominance_panel(data: Dataset, ranking: Ranking) -> Block | None:
    """The same on a stage. Its buttons send `features` or `confirmed`."""
    for notice in dominance_notices(data, ranking):
        offers = (button(shortened(offer.label), dict(offer.changes), "offer small") for offer in notice.offers)
        return group("row alert warning", text("warning grow", notice.message), *offers)
    return None
