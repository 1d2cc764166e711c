"""The ranked chart: a bar for what each column adds, and under it where yes is commonest and rarest."""

from collections.abc import Callable, Iterator

from logreg.data.columns import MISSING
from logreg.data.read_as import ReadAs
from logreg.data.token_columns import NOTHING
from logreg.data.tokens import A_LONG_NUMBER, A_NUMBER
from logreg.metrics.ranking import RankedColumn
from logreg.phrases import count, counted, percent, shortened
from logreg.screens.model.observed import Observed
from logreg.screens.model.predictors import Predictors
from logreg.stage.blocks import Part, bar, button, faint, group, heading, text
from logreg.stage.scene import Block

AT_A_TIME = 6  # families
ASSOCIATION_NOTE = "These are associations, not causes: changing a value need not change the outcome."
_MOST_FOLLOWERS = 2  # of one family, until more columns are asked for
_LONGEST_LABEL = 32
_WORDS_OF_A_SIDE = 3


def ranked_chart(found: Predictors) -> Block:
    """The first few families, with nothing to click, as the report shows them."""
    shown = _shown(found, AT_A_TIME)
    rows = (_row(found, name, family, text("name", name)) for family in shown for name in family)
    rest = (
        text("faint small", f"Not shown: {counted(hidden, 'more column')}.")
        if (hidden := _hidden(found, shown))
        else None
    )
    return group("ranked", _introduction(found), *rows, rest, text("faint small", ASSOCIATION_NOTE))


def findings(found: Predictors) -> list[str]:
    """The same chart as sentences."""
    names = (name for family in _shown(found, AT_A_TIME) for name in family)
    return [_overall(found), *(f"{name}: {''.join(_plain(_finding(found, name)))}." for name in names)]


def predictors_screen(
    found: Predictors, opened: str, most: int, details: bool, opening: Callable[[list[str]], Block]
) -> Block:
    """A name sends `opened`, and the last button `most`. `opening` draws a column and those that it overlaps."""
    shown = _shown(found, most)
    names = [name for family in shown for name in family]
    opened = opened if opened in names else names[0]
    rows: list[Block | None] = []
    for family in shown:
        for name in family:
            opener = button(name, {"opened": name}, "name") | {"expanded": name == opened}
            rows.append(_row(found, name, family, opener, details, name == opened))
            rows.append(opening([name, *(each for each in family if each != name)]) if name == opened else None)
    if not found.ranking.finished:
        last = text("faint small", f"Ranking the columns… {len(found.ranking.columns)} of {len(found.observed)}")
    elif hidden := _hidden(found, shown):
        last = button(f"Show more columns ({hidden} left)", {"most": most + 3 * AT_A_TIME}, "link more")
    else:
        last = None
    return group("ranked opens", _introduction(found), *rows, last, text("faint small", ASSOCIATION_NOTE))


def _shown(found: Predictors, most: int) -> list[list[str]]:
    size = None if most > AT_A_TIME else 1 + _MOST_FOLLOWERS
    return [family[:size] for family in found.families[:most]]


def _hidden(found: Predictors, shown: list[list[str]]) -> int:
    return len(found.ranking.columns) - sum(map(len, shown))


def _overall(found: Predictors) -> str:
    return f"Of all {count(found.cases)} cases, {percent(found.yes_rate)} are “{found.yes}”."


def _introduction(found: Predictors) -> Block:
    nothing = found.ranking.finished and not found.ranking.adds.any()
    return group(
        "introduction",
        heading("What each column adds", "ranking"),
        text("", _overall(found), faint(" Under each column: where that share is high, and where it is low.")),
        text("strong", "No column adds more than luck would.") if nothing else None,
    )


def _row(
    found: Predictors, name: str, family: list[str], label: Block, details: bool = False, is_open: bool = False
) -> Block:
    column = found.ranking.column(name)
    share = column.adds / (max(each.adds for each in found.ranking.columns) or 1)
    follows = name != family[0]
    remark = "" if share >= 0.02 else "adds nothing more" if not share else "adds little more"
    return group(
        f"ranked-row {'follows' * follows} {'open' * is_open}",
        group("who", label, text("faint small one-line", f"overlaps with {family[0]}") if follows else None),
        text("faint small adds", remark)
        if remark
        else bar(share, f"{name} adds {percent(share)} of what the best adds"),
        text("finding", *_finding(found, name)),
        text("faint small figures", _figures(column, found.ranking.names.index(name) + 1)) if details else None,
    )


def _figures(column: RankedColumn, place: int) -> str:
    terms = counted(column.terms, "term")
    return f"Loss down {column.adds:.4f}, net of {terms}. AUC of the first {place}: {column.auc:.3f}"


def _finding(found: Predictors, name: str) -> list[Part]:
    observed = found.rates[name]
    high, low = observed.extremes
    if high == low:
        return [faint("The same throughout")]

    highs, lows = [high], [low]
    if observed.kind is ReadAs.TEXT:
        highs, lows = (side[:_WORDS_OF_A_SIDE].tolist() for side in observed.telling)
    parts: list[Part] = []
    for at in (*highs, *lows):
        rate = {"inner": percent(observed.rates[at]), "style": f"strong {'high' if at in highs else 'low'}"}
        parts += [", " * bool(parts), rate, f" {bin_phrase(observed, at)}"]
    follows = all(family[0] != name for family in found.families)  # its row says so already
    mixed_up = " (owing to other columns)" * (name in found.mixed_up and not follows)
    return [*parts, faint(" (could be luck)" if observed.could_be_luck else mixed_up)]


def bin_phrase(observed: Observed, at: int) -> str:
    """As it follows a rate: "for Two year", "when under 6"."""
    label = shortened(observed.labels[at], _LONGEST_LABEL)
    if label == MISSING:
        return "when missing"
    if observed.kind.has_tokens:
        return f"with {token_text(label)}"
    if observed.kind.is_date:
        return label if label.startswith("before") else f"for {label}"
    if at >= observed.ordered:
        return f"for “{label}”"
    return f"when {label}" if observed.edges else f"at {label}"


def token_text(token: str) -> str:
    """One such as "(a number)" is a description, not a quotation."""
    return token[1:-1] if token in (NOTHING, A_NUMBER, A_LONG_NUMBER) else f"“{token}”"


def _plain(parts: list[Part]) -> Iterator[str]:
    return (part["inner"] if isinstance(part, dict) else str(part) for part in parts)
