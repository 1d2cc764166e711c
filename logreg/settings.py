"""Every setting with its default and its bounds. The controls, the link and the saved model derive from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from typing import Any

from logreg.errors import InputError
from logreg.limits import LIMITS


@dataclass(frozen=True)
class Rule:
    """What one setting may be. Its control may offer the narrower range `offered`."""

    label: str
    low: float = 0
    high: float = 0
    whole: bool = False
    optional: bool = False
    options: tuple[Any, ...] = ()
    offered: tuple[float, float] | None = None

    @property
    def control_range(self) -> tuple[float, float]:
        return self.offered or (self.low, self.high)

    def check(self, value: Any) -> Any:
        """The value as a plain Python one, or an InputError."""
        if value is None and self.optional:
            return None
        if self.options:
            if value in self.options:
                return self.options[self.options.index(value)]
            raise InputError(f"{self.label} must be one of {', '.join(map(str, self.options))}, not {value!r}.")
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and self.low <= value <= self.high and not (self.whole and value % 1):
            return int(value) if self.whole else float(value)
        kind = "a whole number" if self.whole else "a number"
        raise InputError(f"{self.label} must be {kind} from {self.low:,.10g} to {self.high:,.10g}, not {value!r}.")


def _setting(default: Any, label: str, *bounds: float, **rule: Any) -> Any:
    low, high = bounds or (0, 0)
    return field(default=default, metadata={"rule": Rule(label, low, high, **rule)})


@dataclass(frozen=True)
class Settings:
    """Everything that can be tuned, apart from the choice of columns."""

    degree: int = _setting(1, "Degree", 1, 6, whole=True)
    standardize: bool = _setting(True, "Scale columns", options=(True, False))
    test_share: float = _setting(0.25, "Test share", 0, 0.9, offered=(0, 0.5))
    split_seed: int = _setting(0, "Split seed", 0, 2**32 - 1, whole=True)

    learning_rate: float = _setting(0.5, "Learning rate", 1e-30, 1e6, offered=(1e-5, 100))
    iterations: int = _setting(
        1000, "Iterations", 1, LIMITS.iterations, whole=True, offered=(1, min(100_000, LIMITS.iterations))
    )
    batch_size: int | None = _setting(128, "Batch size", 1, 2**63, whole=True, optional=True)  # None: all rows
    l2: float = _setting(0.0, "Penalty", 0, 1e6, offered=(1e-5, 10))
    seed: int = _setting(0, "Seed", 0, 2**32 - 1, whole=True)
    optimizer: str = _setting("plain", "Optimizer", options=("plain", "momentum", "rmsprop", "adam"))
    start: tuple[tuple[str, float], ...] = ()  # (term, weight in the file's units); other terms start at zero

    threshold: float = _setting(0.5, "Threshold", 0, 1)

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            object.__setattr__(self, name, rule.check(getattr(self, name)))
        object.__setattr__(self, "start", _checked_start(self.start))

    def but(self, **changes: Any) -> "Settings":
        return replace(self, **changes)

    def only(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}


def _checked_start(start: Any) -> tuple[tuple[str, float], ...]:
    try:
        weights: Mapping[str, Any] = {} if start is None else dict(start)
    except (TypeError, ValueError):
        raise InputError('Give the starting weights by term, such as {"intercept": 1.0}.') from None
    return tuple(
        (term, Rule(f"The starting weight of {term}", -1e12, 1e12).check(weight)) for term, weight in weights.items()
    )


RULES: dict[str, Rule] = {each.name: each.metadata["rule"] for each in fields(Settings) if each.metadata}
PREPARING = ("degree", "standardize", "test_share", "split_seed")
TRAINING = ("learning_rate", "iterations", "batch_size", "l2", "seed", "optimizer", "start")
DEFAULTS = Settings()
