"""Every setting with its default and its bounds. The controls, the link and the saved model derive from this."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from typing import Any, Literal

from logreg.errors import InputError
from logreg.limits import LIMITS
from logreg.numerics.descent import decayed
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.penalty import ElasticNet

Phase = Literal["preparing", "training", "deciding"]  # the first work that a change of the setting makes stale
BAD_GUESS, RANDOM = "guess", "random"
# A kind of start, or (term, weight in the file's units), where other terms start at zero.
Start = str | tuple[tuple[str, float], ...]
START_NAMES: dict[Start, str] = {(): "zero", BAD_GUESS: "a bad guess", RANDOM: "random weights"}


@dataclass(frozen=True)
class Rule:
    """What one setting may be. Its control may offer the narrower range `offered`."""

    label: str
    low: float = 0
    high: float = 0
    whole: bool = False
    optional: bool = False
    options: Collection[Any] = ()
    offered: tuple[float, float] | None = None

    @property
    def control_range(self) -> tuple[float, float]:
        return self.offered or (self.low, self.high)

    def check(self, value: Any) -> Any:
        """The value as a plain Python one, or an InputError."""
        if value is None and self.optional:
            return None
        if options := tuple(self.options):
            if value in options:
                return options[options.index(value)]
            raise InputError(f"{self.label} must be one of {', '.join(map(str, options))}, not {value!r}.")
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and self.low <= value <= self.high and not (self.whole and value % 1):
            return int(value) if self.whole else float(value)
        kind = "a whole number" if self.whole else "a number"
        raise InputError(f"{self.label} must be {kind} from {self.low:,.10g} to {self.high:,.10g}, not {value!r}.")


def _setting(phase: Phase, default: Any, label: str, *bounds: float, **rule: Any) -> Any:
    low, high = bounds or (0, 0)
    return field(default=default, metadata={"phase": phase, "rule": Rule(label, low, high, **rule)})


@dataclass(frozen=True)
class Settings:
    """Everything that can be tuned, apart from the choice of columns."""

    degree: int = _setting("preparing", 1, "Degree", 1, 6, whole=True)
    standardize: bool = _setting("preparing", True, "Scale columns", options=(True, False))
    test_share: float = _setting("preparing", 0.25, "Test share", 0, 0.9, offered=(0, 0.5))
    split_seed: int = _setting("preparing", 0, "Split seed", 0, 2**32 - 1, whole=True)

    learning_rate: float = _setting(
        "training", OPTIMIZERS["plain"].usual_rate, "Learning rate", 1e-30, 1e6, offered=(1e-5, 100)
    )
    iterations: int = _setting(
        "training", 1000, "Iterations", 1, LIMITS.iterations, whole=True, offered=(1, min(100_000, LIMITS.iterations))
    )
    # None means all rows.
    batch_size: int | None = _setting("training", 128, "Batch size", 1, 2**63, whole=True, optional=True)
    l2: float = _setting("training", 0.0, "Penalty", 0, 1e6, offered=(1e-5, 10))
    l1: float = _setting("training", 0.0, "L1 penalty", 0, 1e6, offered=(1e-5, 10))
    decay: float = _setting("training", 0.0, "Decay", 0, 1e6, offered=(1e-4, 1))
    seed: int = _setting("training", 0, "Seed", 0, 2**32 - 1, whole=True)
    optimizer: str = _setting("training", "plain", "Optimizer", options=OPTIMIZERS)
    start: Start = field(default=(), metadata={"phase": "training"})

    threshold: float = _setting("deciding", 0.5, "Threshold", 0, 1)

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            object.__setattr__(self, name, rule.check(getattr(self, name)))
        object.__setattr__(self, "start", _checked_start(self.start))

    @property
    def penalty(self) -> ElasticNet:
        return ElasticNet(self.l2, self.l1)

    def rate_at(self, step: float) -> float:
        """The learning rate of the update that leaves this step."""
        return float(decayed(self.learning_rate, self.decay, step))

    @property
    def last_rate(self) -> float:
        return self.rate_at(self.iterations - 1)

    @property
    def of_the_run(self) -> dict[str, Any]:
        """Those that decide what training does."""
        return self.only(PREPARING + TRAINING)

    def but(self, **changes: Any) -> "Settings":
        return replace(self, **changes)

    def only(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}


def lasting(start: Start) -> Start:
    """What is left of a start when the terms change. A kind of start is worked out afresh."""
    return start if isinstance(start, str) else ()


def _checked_start(start: Any) -> Start:
    if isinstance(start, str) and start in START_NAMES:
        return start
    try:
        weights: Mapping[str, Any] = {} if start is None else dict(start)
    except (TypeError, ValueError):
        raise InputError(
            'Give the starting weights by term, such as {"intercept": 1.0}, or "guess" or "random".'
        ) from None
    return tuple(
        (term, Rule(f"The starting weight of {term}", -1e12, 1e12).check(weight)) for term, weight in weights.items()
    )


def _settings_for(phase: Phase) -> tuple[str, ...]:
    return tuple(each.name for each in fields(Settings) if each.metadata["phase"] == phase)


RULES: dict[str, Rule] = {each.name: each.metadata["rule"] for each in fields(Settings) if "rule" in each.metadata}
PREPARING, TRAINING = _settings_for("preparing"), _settings_for("training")
DEFAULTS = Settings()
TEXT_L2 = 0.01  # what a table of free text alone opens with in the app


def setting_name(name: str) -> str:
    return RULES[name].label if name in RULES else "the start"
