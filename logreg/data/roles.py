"""Columns that describe the rows rather than the cases, and so are left out unless chosen."""

from dataclasses import replace

from logreg.data.choices import Choices
from logreg.data.counts import counts_column, worked_out_from_counts
from logreg.data.features import Feature, other_columns
from logreg.data.hold_out import subject_column
from logreg.data.kinds import AN_ID
from logreg.data.subjects import repeating_ids
from logreg.data.table import Table
from logreg.data.trials import trials_column, worked_out_from_successes


def candidate_columns(table: Table, choices: Choices) -> list[Feature]:
    """All but the target. One that counts cases or names their subject is unfit to learn from."""
    subject = subject_column(table, choices)
    roles = {
        subject: AN_ID if subject and subject in repeating_ids(table) else "its groups pick the test rows",
        counts_column(table, choices): "it counts the cases",
        trials_column(table, choices): "it counts the cases",
    }
    roles |= dict.fromkeys(worked_out_from_counts(table, choices), "it is worked out from the counts")
    roles |= dict.fromkeys(worked_out_from_successes(table, choices), "it is worked out from the answer")
    return [
        replace(each, kind=replace(each.kind, unfit=roles[each.name])) if each.name in roles else each
        for each in other_columns(table, choices)
    ]
