"""What every document shares: one HTML file that carries the stage and Plotly, and can call no host."""

from functools import cache
from pathlib import Path

from logreg.stage.assets import script, stylesheet
from logreg.stage.markup import rendered
from logreg.stage.plotly_script import plotly_script
from logreg.stage.store import compressed

_FOLDER = Path(__file__).parent


def page(name: str, **values: object) -> str:
    """From the template and the style of this name."""
    style = stylesheet() + "".join((_FOLDER / f"{each}.css").read_text("utf-8") for each in ("page", name))
    code = script(_FOLDER / "page.js")
    return str(rendered(f"documents/{name}.html", style=style, plotly=_plotly(), script=code, **values))


@cache
def _plotly() -> str:
    return compressed(plotly_script().encode())
