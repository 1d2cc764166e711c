"""What the app starts from for a new file or a newly picked target."""

from logreg.data.dataset import Choices
from logreg.data.table import Table
from logreg.data.target import guess_target


def suggest_choices(table: Table, target: str | None = None) -> Choices:
    return Choices(target or guess_target(table.frame))
