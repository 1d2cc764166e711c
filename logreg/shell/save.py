"""The offer of the HTML report. Pages are handed it, because the report is made of several screens."""

from functools import partial

import streamlit as st

from logreg.documents.report import ReportOptions, reporting
from logreg.numerics.resumable import Resumable
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.download import download


def offer_report() -> None:
    report_options()
    download("Download the report", "report.html", report_of, primary=True)


def report_options() -> None:
    work = session.work()
    fields = {
        "report_title": (st.text_input, "Title", {"max_chars": 200}),
        "report_note": (st.text_area, "A note for the reader", {"max_chars": 5000}),
        "report_rows": (st.checkbox, "Include individual rows", {"help": explain("report_rows")}),
    }
    for name, (widget, label, more) in fields.items():
        change = session.changing(partial(lambda name, work, value: work.planned(**{name: value}), name))
        session.bound(widget, label, f"{name} {work.source.serial}", getattr(work.plan, name), change, **more)  # type: ignore[arg-type]


def report_of(results: Results) -> Resumable[str] | None:
    """None until the run and the decision are there."""
    work, run, decision = results.work, results.finished_run(), results.decision()
    options = ReportOptions(work.plan.report_title.strip(), work.plan.report_note.strip(), work.plan.report_rows)
    return reporting(run, decision, work.source.name, options, work.view.pair) if run and decision else None
