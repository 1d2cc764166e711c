"""What the controls that several stages share do to the work."""

from collections.abc import Callable, Mapping
from typing import Any

from logreg.model.penalty_names import typed_c, typed_lambda
from logreg.model.start import start_as_weights, typed_start
from logreg.state.course import as_in_a_course
from logreg.state.work import Work, settings_in

# For each control that is neither a setting nor a field of the view, the work after the value that it sent.
_ACTIONS: dict[str, Callable[[Work, Any], Work]] = {
    "start_kind": lambda work, kind: work.started(start_as_weights(work.data, work.settings) if kind is None else kind),
    "start_typed": lambda work, text: work.started(typed_start(work.data, text)),
    "lambda_typed": lambda work, text: work.tuned(**typed_lambda(text, len(work.data.train_rows))),
    "c_typed": lambda work, text: work.tuned(**typed_c(text, work.settings.penalty, len(work.data.train_rows))),
    "course": lambda work, _: as_in_a_course(work),
    "features": Work.using,
}


def with_controls(work: Work, changes: Mapping[str, Any]) -> Work:
    work = work.tuned(**settings_in(changes))
    for name, act in _ACTIONS.items():
        if name in changes:
            work = act(work, changes[name])
    return work.but(view=work.view.applied(changes, work.data.features))
