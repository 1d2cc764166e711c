"""Columns that describe the rows rather than the cases, and so are left out unless chosen."""

from dataclasses import replace

from logreg.data.choices import Choices
from logreg.data.column_kind import AN_ID
from logreg.data.counts import counts_column, worked_out_from_counts
from logreg.data.features import Feature, other_columns
from logreg.data.hold_out import subject_column
from logreg.data.kinds import kind_of
from logreg.data.name_hints import is_personal_name
from logreg.data.subjects import long_ids, repeating_ids
from logreg.data.table import Table
from logreg.data.trials import trials_column, worked_out_from_successes


def _grouping_roles(table: Table, choices: Choices) -> dict[str | None, str]:
    """An ID is no predictor whatever the split: with its rows on both sides, the model would learn it by heart."""
    ids = [] if table.built_in else [*repeating_ids(table), *long_ids(table)]
    return {
        subject_column(table, choices): "its groups pick the test rows",
        **{name: (is_personal_name(name) and kind_of(table, name).unfit) or AN_ID for name in ids},
    }


def candidate_columns(table: Table, choices: Choices) -> list[Feature]:
    """All but the target. One that counts cases or names their subject is unfit to learn from."""
    roles = {
        **_grouping_roles(table, choices),
        counts_column(table, choices): "it counts the cases",
        trials_column(table, choices): "it counts the cases",
    }
    roles |= dict.fromkeys(worked_out_from_counts(table, choices), "it is worked out from the counts")
    roles |= dict.fromkeys(worked_out_from_successes(table, choices), "it is worked out from the answer")
    return [
        replace(each, kind=replace(each.kind, unfit=roles[each.name])) if each.name in roles else each
        for each in other_columns(table, choices)
    ]
