"""Which columns are listed, and in what order. Only one page is worked out and drawn, so a wide table stays quick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isnan

from logreg.data.choices import Choices
from logreg.data.dataset import Dataset
from logreg.metrics.ranking import Ranking
from logreg.phrases import count
from logreg.screens.data.profile import ColumnProfile
from logreg.state.work import Part

_ROWS_A_PAGE = 40
_IN_FILE_ORDER, _BY_RANK = "As in the file", "Adds most first"
_BY_PROFILE: dict[str, Callable[[ColumnProfile], float]] = {
    "Best alone first": lambda profile: 0 if isnan(profile.auc) else -profile.auc,
    "Most gaps first": lambda profile: -profile.gaps,
    "Left out first": lambda profile: profile.in_use,
}
ORDERS = (_BY_RANK, _IN_FILE_ORDER, *_BY_PROFILE)


@dataclass
class RankOrder:
    """The order of the last ranking, which an edit in a row holds, so that no row moves from under the pointer."""

    positions: tuple[int, ...] = ()
    held_for: Choices | None = None

    def follow(self, data: Dataset, ranking: Ranking) -> None:
        if ranking.finished and (data.choices != self.held_for or not self.positions):
            self.positions = tuple(map(data.table.frame.columns.get_loc, ranking.names))


@dataclass(frozen=True)
class Listing(Part):
    search: str = ""
    order: str = _BY_RANK
    page: int = 0

    def found(self, data: Dataset) -> list[str]:
        wanted = self.search.strip().casefold()
        return [name for name in data.table.frame if name != data.target and wanted in name.casefold()]

    def pages(self, data: Dataset) -> list[str]:
        """The title of each."""
        columns = len(self.found(data))
        firsts = range(0, columns, _ROWS_A_PAGE)
        return [
            f"{count(first + 1)} to {count(min(first + _ROWS_A_PAGE, columns))} of {count(columns)}" for first in firsts
        ]

    def to_profile(self, data: Dataset, ranked: RankOrder) -> list[str]:
        """Those on the open page, or all if the order depends on their profiles."""
        names = self.found(data)
        if self.order == _BY_RANK:
            places = {data.table.frame.columns[at]: place for place, at in enumerate(ranked.positions)}
            names.sort(key=lambda name: places.get(name, len(places)))
        return names if self.order in _BY_PROFILE else names[self._on_page(len(names))]

    def shown(self, profiles: Sequence[ColumnProfile]) -> Sequence[ColumnProfile]:
        key = _BY_PROFILE.get(self.order)
        return sorted(profiles, key=key)[self._on_page(len(profiles))] if key else profiles

    def _on_page(self, columns: int) -> slice:
        first = self.page * _ROWS_A_PAGE
        return slice(first, first + _ROWS_A_PAGE) if first < columns else slice(_ROWS_A_PAGE)
