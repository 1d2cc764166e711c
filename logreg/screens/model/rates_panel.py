"""A column opened: its observed rates as bars, and over them the model's curve, unless that could mislead."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg.data.read_as import ReadAs
from logreg.numerics.loss import Array
from logreg.phrases import counted, listed, percent
from logreg.screens.model.effects import Effect
from logreg.screens.model.observed import Observed
from logreg.screens.model.predictors import Predictors
from logreg.screens.model.predictors_panel import bin_phrase, token_text
from logreg.screens.model.rates_figures import level_figure, upright_figure
from logreg.screens.model.what_if import plain_value
from logreg.stage.blocks import chart, explanation, group, legend, text
from logreg.stage.scene import Block

_MOST_BARS = 13
_MOST_TOGETHER = 3
_WORDS_FOR_YES, _WORDS_FOR_NO = 8, 5
_ROUNDING = 1e-15
_CAVEATS = {
    "chance": " That difference could be luck.",
    "separating": " Do not rely on its size: some training rows split perfectly, so longer training keeps changing it.",
}


@dataclass(frozen=True, eq=False)
class OpenedColumn:
    name: str
    observed: Observed
    effect: Effect | None  # None if the column does not vary in the training rows
    curve: Array  # the model's probability in each bin, or NaN where it is not to be shown


def rates_of(name: str, observed: Observed, effect: Effect | None) -> OpenedColumn:
    """Words get no curve, because a message of one word is no typical case."""
    nothing = np.full(len(observed.labels), np.nan)
    curve = (
        nothing if effect is None or effect.dropped or observed.kind is ReadAs.TEXT else _safe_curve(observed, effect)
    )
    drawn = curve[_bins_drawn(observed)]
    return OpenedColumn(name, observed, effect, curve if np.isfinite(drawn).sum() > 1 else nothing)


def _safe_curve(observed: Observed, effect: Effect) -> Array:
    """Holding the other columns still can turn a direction round. Such points are left out."""
    curve, rates, scale = effect.probabilities_at(observed.values), observed.rates, slice(observed.ordered)
    plain = [plain_value(effect.column, value) for value in observed.values]
    is_base = np.array([value == effect.column.typical for value in observed.values])
    base_rate = rates[is_base][0] if is_base.any() and observed.kind is ReadAs.CATEGORY else observed.overall
    unsafe = (curve - effect.probability) * (rates - base_rate) < -_ROUNDING
    if observed.ordered > 1:
        unsafe[scale] = np.cov(curve[scale], rates[scale], aweights=observed.cases[scale])[0, 1] < 0
    for at, value in enumerate(plain):
        if at < observed.ordered or not is_base[at]:
            unsafe[at] |= effect.reliability_at(value).grade == "unsettled"
    return np.where(unsafe, np.nan, curve)


def opened_panel(found: Predictors, effects: Sequence[Effect], names: list[str]) -> Block:
    """The first of `names`, and beneath it those that it overlaps, on one scale."""
    by_name = {effect.column.name: effect for effect in effects}
    first = rates_of(names[0], found.rates[names[0]], by_name.get(names[0]))
    others = [rates_of(name, found.rates[name], None) for name in names[1:_MOST_TOGETHER]]
    ceiling = max(1e-6, *(np.nanmax([each.observed.rates, each.curve]) for each in (first, *others)))
    keys = legend(
        ("swatch up", f"share that is “{found.yes}”{' among cases with each' * first.observed.kind.has_tokens}"),
        ("swatch model", "the model, other columns typical") if np.isfinite(first.curve).any() else None,
    )
    together = f"It overlaps with {listed([each.name for each in others])}: they tell much the same story."
    return group(
        f"card opened {'together' * bool(others)}",
        group("heading leftward", text("title one-line", first.name), explanation("The rates and the curve", "rates")),
        keys,
        _chart(first, ceiling),
        text("small", model_sentence(first, names[1:_MOST_TOGETHER])),
        text("overlap-note", together) if others else None,
        *(group("", text("title one-line", each.name), _chart(each, ceiling)) for each in others),
    )


def model_sentence(rates: OpenedColumn, family: Sequence[str]) -> str:
    effect, shown = rates.effect, np.flatnonzero(np.isfinite(rates.curve))
    if effect is None:
        return "It does not vary in the training rows, so the model learns nothing from it."
    if effect.dropped:
        return "No curve: the L1 penalty has dropped this column, so the model does not use it."
    if rates.observed.kind is ReadAs.TEXT:
        return _words_sentence(rates.observed, effect)
    reliability = effect.headline.reliability
    if not len(shown):
        if reliability.grade == "collinear":
            return f"No curve: the model cannot tell its effect from that of {listed(family or reliability.partners)}."
        if reliability.grade == "chance":
            return "No curve: once the other columns are known, the model finds no clear effect of it."
        if reliability.grade == "unsettled":
            return "No curve: this run and the exact solution disagree on its direction."
        return "No curve: these rates are mixed up with other columns, and the model does not follow them."
    shown = np.intersect1d(shown, _bins_drawn(rates.observed))
    ends = shown[rates.curve[shown].argmax()], shown[rates.curve[shown].argmin()]
    high, low = (f"{percent(rates.curve[at])} {bin_phrase(rates.observed, at)}" for at in ends)
    left_out = " A bar has no dot where the model goes against it, given the other columns." * bool(
        np.isnan(rates.curve).any()
    )
    caveat = _CAVEATS.get(reliability.grade, "")
    if any(effect.collinear_at(value) for value in _compared_values(effect, rates.observed.values[list(ends)])):
        caveat = " Do not rely on its size: this column overlaps with others, and the model shares out their effect."
    return f"With the other columns typical, the model gives {high} and {low}.{caveat}{left_out}"


def _compared_values(effect: Effect, values: Array) -> list[float | str]:
    """As the file would hold them. The typical category is what the others are compared with."""
    is_category = effect.column.kind is ReadAs.CATEGORY
    return [plain_value(effect.column, each) for each in values if not (is_category and each == effect.column.typical)]


def _words_sentence(observed: Observed, effect: Effect) -> str:
    """Only words whose weight goes the way of their rate are named."""
    pushes, classes = effect.probabilities_at(observed.values) - effect.probability, effect.model.classes
    sides = []
    for bins, sign, name in zip(observed.telling, (1, -1), (classes.yes, classes.no), strict=True):
        heaviest = [
            at for at in bins[np.argsort(-sign * pushes[bins])][:_WORDS_FOR_NO] if sign * pushes[at] > _ROUNDING
        ]
        sides += [f"for {name}, {listed([token_text(observed.labels[at]) for at in heaviest])}"] * bool(heaviest)
    return f"The words that the model weighs most: {'; '.join(sides)}." if sides else ""


def _bins_drawn(observed: Observed) -> Array:
    """A scale in its order. Others from the highest rate down: the most telling words, or the largest and extremes."""
    above, below = observed.telling
    if observed.kind is ReadAs.TEXT and len(above) + len(below):
        chosen = np.r_[above[:_WORDS_FOR_YES], below[:_WORDS_FOR_NO]]
        return chosen[np.argsort(-observed.rates[chosen], kind="stable")]
    if observed.ordered:
        return np.arange(len(observed.labels))
    sizes = observed.cases.astype(float)
    sizes[list(observed.extremes)] = np.inf
    chosen = np.argsort(-sizes, kind="stable")[:_MOST_BARS]
    return chosen[np.argsort(-observed.rates[chosen], kind="stable")]


def _chart(rates: OpenedColumn, ceiling: float) -> Block:
    observed, drawn = rates.observed, _bins_drawn(rates.observed)
    described = "; ".join(f"{percent(observed.rates[at])} {bin_phrase(observed, at)}" for at in drawn)
    upright = observed.ordered > 2 or bool(observed.edges)
    picture = (upright_figure if upright else level_figure)(observed, rates.curve, drawn, ceiling)
    style = "upright" if upright else f"level {'few' if len(drawn) < 5 else 'some' if len(drawn) < 9 else 'many'}"
    smaller = len(observed.labels) - len(drawn)
    rest = f"Not drawn: {counted(smaller, 'less telling word' if observed.kind is ReadAs.TEXT else 'rarer value')}."
    return group(
        "",
        chart(picture, [], [f"{rates.name}: {described}"], style),
        text("faint small", rest) if smaller else None,
    )
