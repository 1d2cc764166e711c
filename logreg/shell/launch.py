"""The `logreg` command: starts the app from any folder, and passes Streamlit's flags on."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    package = Path(__file__).resolve().parent.parent
    installed = package / "site" / "app.py"
    app = installed if installed.exists() else package.parent / "app.py"  # an editable install has no copy
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
