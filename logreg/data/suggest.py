"""The one guess at what to predict and at what counts as a yes, for the app and for `prepare`."""

import numpy as np

from logreg.data.choices import Choices, check_names
from logreg.data.table import Table
from logreg.data.target import labels_named
from logreg.data.target_guess import likely_target
from logreg.data.target_values import is_measurement, likely_codes, target_numbers, target_values
from logreg.data.target_words import obvious_yes, ranked_numbers, rarest, says_yes
from logreg.data.term_budget import within_limits
from logreg.data.trials import trials_column
from logreg.settings import DEFAULTS, Settings


def suggest_choices(table: Table, target: str | None = None, settings: Settings = DEFAULTS) -> Choices:
    """Choices that can be trained on with these settings, if the table allows any."""
    return within_limits(table, suggest_target(table, Choices(target)), settings)


def suggest_target(table: Table, choices: Choices) -> Choices:
    """These choices, with a guess at the target and at its yes where they leave them open."""
    check_names(table, choices)
    target = choices.target or likely_target(table, choices)
    choices = choices.but(target=target)
    if choices.positive is not None or choices.cutoff is not None or trials_column(table, choices):
        return choices
    if is_measurement(table, choices):
        return choices.but(cutoff=_middle(target_numbers(table, choices)))
    values = target_values(table, choices)
    no = labels_named(choices.negative or (), values, target)
    sizes = {label: size for label, size in values.sizes.items() if label not in no}
    if len(sizes) < 2:
        return choices  # preparing takes the one that is left, or says why this will not do
    codes = likely_codes(sizes)
    sizes = {label: size for label, size in sizes.items() if label not in codes}
    return choices.but(positive=obvious_yes(sizes) or _likely_yes(sizes))


def _likely_yes(sizes: dict[str, int]) -> tuple[str, ...]:
    """On a scale, all above 0 (none), or else its upper half. Among names, yes, or else a rare but not tiny one."""
    if not (labels := ranked_numbers(sizes)):
        if yes := tuple(label for label in sizes if len(label) > 1 and says_yes(label)):
            return yes
        fewest = 0.05 * sum(sizes.values())
        ample = {label: size for label, size in sizes.items() if size >= fewest}
        return (rarest(ample) if ample else max(sizes, key=lambda label: sizes[label]),)
    below = np.cumsum([sizes[label] for label in labels])
    return tuple(labels[1:] if labels[0] == "0" else labels[1 + np.abs(below[:-1] - below[-1] / 2).argmin() :])


def _middle(numbers: np.ndarray) -> float:
    """The median, as one of the column's values, or the next one up if no row lies below it."""
    known = numbers[~np.isnan(numbers)]
    median = np.quantile(known, 0.5, method="higher")
    return float(median if median > known.min() else known[known > median].min())
