"""The stage's JavaScript and CSS, each as one text, for the app and for documents."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

import plotly

from logreg.stage.plotly_script import TRACES

SERVED = "stage-files"

_FOLDER = Path(__file__).parent / "browser"
SNAPSHOT = _FOLDER / "snapshot.js"
_IN_ORDER = (
    "payload surface dots hill cells marks controls sliders handles pad chart pictogram blocks "
    "link store prefetch stage"
)


@cache
def script(*entries: Path) -> str:
    """The stage, and then what uses it."""
    return joined(*(_FOLDER / f"{name}.js" for name in _IN_ORDER.split()), *entries)


@cache
def joined(*paths: Path) -> str:
    """One ES module. The files import only from each other, so joining them is enough."""
    return re.sub(r"^import .*\n", "", "".join(path.read_text("utf-8") for path in paths), flags=re.MULTILINE)


@cache
def stylesheet() -> str:
    """The stage's own style, and then what each screen adds in its stage.css."""
    paths = [*sorted(_FOLDER.glob("*.css")), *sorted(_FOLDER.parents[1].glob("screens/*/stage.css"))]
    return "".join(path.read_text("utf-8") for path in paths)


@cache
def served_folder() -> str:
    """Of the script, the style and Plotly. It changes with them, so a browser may keep them for good."""
    return f"{SERVED}/{sha256(f'{script()}{stylesheet()}{plotly.__version__}{TRACES}'.encode()).hexdigest()[:12]}"
