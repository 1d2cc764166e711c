"""The offer of the HTML report. Pages are handed it, because the report is made of several screens."""

from dataclasses import replace

import streamlit as st

from logreg.documents.report import reporting
from logreg.metrics.decision import decide
from logreg.model.solution import solving
from logreg.numerics.resumable import Resumable
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.jobs import in_turns
from logreg.state.results import Results


def offer_report() -> None:
    """The tick box for rows, and the button. The file is built on the click, as things stand then."""
    visit, work = session.visit(), session.work()

    def build() -> str:
        return in_turns(_report(visit.results()))

    session.bound(
        st.checkbox,
        "Include individual rows",
        f"report rows {work.source.serial}",
        work.plan.report_rows,
        session.changing(lambda work, ticked: work.planned(report_rows=ticked)),
        help=explain("report_rows"),
    )
    st.download_button(
        "Download the report", build, "report.html", "text/html", on_click="ignore", help=explain("report")
    )


def _report(results: Results) -> Resumable[str]:
    work, run = results.work, (yield from results.whole_run())
    fitted = (yield from solving(work.data, work.settings.l2)) if work.use_exact else run
    decision = decide(replace(fitted.model, settings=work.settings), work.data, work.plan.money, work.plan.workload)
    return (yield from reporting(run, decision, work.source.name, work.plan.report_rows, work.view.pair))
