"""A widget in the sidebar for one of the settings."""

from collections.abc import Callable
from typing import Any

from logreg.settings import RULES
from logreg.stage.glossary import explain
from logreg.state import session


def setting_widget(widget: Callable[..., Any], name: str, label: str | None = None, **more: Any) -> None:
    value = getattr(session.work().settings, name)
    change = session.changing(lambda work, new: work.tuned(**{name: new}))
    session.bound(widget, label or RULES[name].label, name, value, change, help=explain(name), **more)
