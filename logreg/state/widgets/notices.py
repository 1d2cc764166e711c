"""A list of notices with their offers, outside a stage. Streamlit's own buttons would read a label as Markdown."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from logreg.data.notices import Notice, NoticeKind
from logreg.stage.markup import rendered
from logreg.state import session
from logreg.state.offers import with_offer

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def notice_list(notices: Sequence[Notice], label: str) -> None:
    """Those that may change the result come first."""
    if not notices:
        return
    markup, key = rendered("state/widgets/notices.html", notices=notices, label=label), f"notices {label}"
    features = session.work().data.features

    def on_offer() -> None:
        if offer := (session.widget_value(key) or {}).get("offer"):
            session.connection().undrawn.add(key)
            current = session.work().data.features == features
            session.changing(with_offer)(
                *offer, [each for each in notices if current and each.kind is NoticeKind.DOMINANT]
            )

    listing = st.components.v2.component("notices", js=_SCRIPT, isolate_styles=False)
    listing(key=key, data={"markup": markup}, on_offer_change=on_offer)
