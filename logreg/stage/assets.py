"""The stage's JavaScript and CSS, each as one text, for the app and for documents."""

import re
from functools import cache
from pathlib import Path

import plotly

PLOTLY_FOLDER = Path(plotly.__file__).parent / "package_data"

_FOLDER = Path(__file__).parent / "browser"
SNAPSHOT = _FOLDER / "snapshot.js"
_IN_ORDER = "payload surface dots hill cells marks controls handles pad chart pictogram blocks link store stage"


@cache
def script(entry: Path) -> str:
    """The stage, and then `entry`."""
    return joined(*(_FOLDER / f"{name}.js" for name in _IN_ORDER.split()), entry)


@cache
def joined(*paths: Path) -> str:
    """One ES module. The files import only from each other, so joining them is enough."""
    return re.sub(r"^import .*\n", "", "".join(path.read_text("utf-8") for path in paths), flags=re.MULTILINE)


@cache
def stylesheet() -> str:
    """The stage's own style, and then what each screen adds in its stage.css."""
    paths = [*sorted(_FOLDER.glob("*.css")), *sorted(_FOLDER.parents[1].glob("screens/*/stage.css"))]
    return "".join(path.read_text("utf-8") for path in paths)
