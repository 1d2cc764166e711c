"""The offer of the HTML report."""

import streamlit as st

from logreg.documents.report import report_html
from logreg.model.run import Run
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.plan import decision_of, plan_of
from logreg.state.workspace import Workspace


def report_download(workspace: Workspace, run: Run) -> None:
    """The tick box for rows, and the button. The file is built on the click, as things stand then."""
    plan, source = plan_of(workspace), workspace.source

    def build() -> str:
        return report_html(run, decision_of(workspace, run), source.name, plan.report_rows, workspace.view.pair)

    session.bound(
        st.checkbox,
        "Include individual rows",
        f"report rows {source.serial}",
        plan.report_rows,
        lambda ticked: setattr(plan, "report_rows", ticked),
        help=explain("report_rows"),
    )
    st.download_button(
        "Download the report", build, "report.html", "text/html", on_click="ignore", help=explain("report")
    )
