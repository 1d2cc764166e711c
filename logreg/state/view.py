"""How a run is being looked at. None of this changes the run."""

from dataclasses import dataclass

PRESENTABLE = ("learning_rate", "iterations", "batch_size", "l2", "threshold")


@dataclass(frozen=True)
class View:
    pair: tuple[str, str] | None = None  # the two columns of a slice
    log_loss: bool = False
    presenting: bool = False
    presented: tuple[str, ...] = ("learning_rate", "batch_size", "threshold")
