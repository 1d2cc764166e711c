"""Plain text for what a model learnt."""

from collections.abc import Collection
from math import ceil, floor, log10, prod

import numpy as np

from logreg.analysis.effects import Effect
from logreg.analysis.what_if import WhatIf
from logreg.data.columns import NumberColumn
from logreg.model.model import Model
from logreg.phrases import counted, listed
from logreg.text.decisions import threshold_text
from logreg.text.numbers import brief, count, percent

ASSOCIATION_NOTE = (
    "These are associations, not causes: changing a value need not change the outcome. A typical case has "
    "the middle value of each number and the commonest of each category, and only one column changes at a time."
)
TANGLED_NOTE = (
    "Each of these can nearly be worked out from other columns, so its own effect cannot be told from theirs: even "
    "its direction could flip with other rows. It may still matter a great deal."
)
MARK_NOTES = {
    "redundant": "Earlier terms determine this one exactly, so the exact fit leaves it out.",
    "separating": "This term helps to split some rows perfectly, so its weight could grow for ever.",
}
_CAVEATS = {
    "clear": "",
    "chance": " That difference could be luck.",
    "unsettled": " The exact fit without a penalty goes the other way, so do not rely on this.",
    "separating": " Do not rely on the size: some training rows split perfectly, so longer training keeps changing it.",
}


def value_text(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:,.8g}"


def equation(model: Model) -> list[str]:
    """The score, one term to a line, and then the probability."""
    digits = _digits_needed(model)
    intercept, *weights = model.coefficients.tolist()
    lines = [f"score = {'−' if intercept < 0 else ''}{abs(intercept):.{digits}g}"]
    for term, weight in zip(model.encoder.terms[1:], weights, strict=True):
        name = f"(1 if {term.name}, else 0)" if term.level else term.name
        lines.append(f"      {'−' if weight < 0 else '+'} {abs(weight):.{digits}g} × {name}")
    return [*lines, f"probability of {model.classes.yes} = 1 / (1 + exp(−score))"]


def model_summary(model: Model) -> str:
    columns = counted(len(model.encoder.columns), "column")
    return f"the probability of {model.classes.yes} from {columns}, and flags cases from {_threshold(model)} up"


def effect_sentence(effect: Effect) -> str:
    """Such as "For a typical case, 10 more in tenure (39 instead of 29) goes with a lower probability ..."."""
    name, change, typical = effect.column.name, effect.headline, effect.typical
    if change.support.kind == "tangled":
        return (
            f"{name} can nearly be worked out from other columns, chiefly {listed(change.support.partners)}, so its "
            "own effect cannot be told from theirs: even its direction could flip with other rows."
        )
    if isinstance(change.value, str) or isinstance(typical, str):
        moved = f"having “{change.value}” for {name} instead of “{typical}”"
    elif len(effect.grid) == 2:
        moved = f"having {change.value:,.12g} for {name} instead of {typical:,.12g}"
    else:
        step = change.value - typical
        decimals = max(0, 1 - floor(log10(abs(step) or 1)))
        ends = " instead of ".join(f"{round(end, decimals) + 0.0:,.15g}" for end in (change.value, typical))
        moved = f"{brief(abs(step))} {'more' if step > 0 else 'less'} in {name} ({ends})"

    after, before, yes = percent(change.probability), percent(effect.probability), effect.model.classes.yes
    if after == before:
        return f"For a typical case, {moved} leaves the probability of {yes} where it was: {before}.{_turn(effect)}"
    direction = "higher" if change.probability > effect.probability else "lower"
    caveat = _CAVEATS[change.support.kind] + _turn(effect)
    outcome = f"a {direction} probability of {yes}: {after} instead of {before}"
    return f"For a typical case, {moved} goes with {outcome}.{caveat}"


def predictions_sentence(model: Model, rows: int, flagged: int, filled: int) -> str:
    sentence = f"{count(flagged)} of {counted(rows, 'row')} flagged as {model.classes.yes}"
    sentence += f" at a threshold of {_threshold(model)}."
    if filled:
        sentence += f" In {counted(filled, 'row')}, a gap or an unknown value was filled in: see “Filled in”."
    return sentence


def what_if_sentence(model: Model, result: WhatIf, tangled: Collection[str] = ()) -> str:
    verdict = "flagged" if result.probability >= model.settings.threshold else "not flagged"
    sentence = f"This case gets {percent(result.probability)}"
    if result.pushes.abs().max() > 1e-9:
        sentence += f", against {percent(result.typical_probability)} for a typical one"
    sentence += f". At a threshold of {_threshold(model)} it is {verdict}."
    for direction, pushes in (("up", result.pushes), ("down", -result.pushes)):
        if pushes.max() > 1e-9:
            name = pushes.idxmax()
            shown = value_text(result.case[name])
            sentence += (
                f" Pushed {direction} most by {name} ({shown}){', which is tangled with others' * (name in tangled)}."
            )
    return sentence


def _digits_needed(model: Model) -> int:
    """Enough for the printed equation to give the model's score, even where large terms nearly cancel."""
    sizes = [
        abs(column.typical) + (column.spread if model.settings.standardize else 0)
        if isinstance(column, NumberColumn)
        else 1
        for column in model.encoder.columns
    ]
    terms = [prod(sizes[at] ** exponent for at, exponent in term.powers) for term in model.encoder.terms]
    total = float(np.abs(model.coefficients) @ terms)
    return min(3 + ceil(log10(max(total, 1))), 15)


def _threshold(model: Model) -> str:
    return threshold_text(model.settings.threshold)


def _turn(effect: Effect) -> str:
    return " Elsewhere in its range the direction turns." if effect.turns else ""
