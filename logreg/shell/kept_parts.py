"""Which of the screens' parts a saved work holds, each under its key in the file and with what makes it sound."""

from logreg.screens.data.listing import ORDERS, Listing
from logreg.screens.decide.screen import Compared
from logreg.screens.model.state import EditedCase, PredictorsShown
from logreg.screens.tune.penalty_path import KINDS
from logreg.screens.tune.pins_panel import ACROSS, CURVES
from logreg.screens.tune.state import TuneState
from logreg.state.sharing import Sharing
from logreg.state.work_format import keep_part


def register_parts() -> None:
    keep_part("columns", Listing, lambda part: part.order in ORDERS and part.page >= 0)
    keep_part(
        "comparison",
        TuneState,
        lambda part: part.across in ACROSS and part.curve in CURVES and part.penalty in (None, *KINDS),
    )
    keep_part("groups", Compared)
    keep_part("predictors", PredictorsShown, lambda part: part.most > 0)
    keep_part("what_if", EditedCase, lambda part: part.most > 0 and (part.row or 0) >= 0)
    keep_part("sharing", Sharing)
