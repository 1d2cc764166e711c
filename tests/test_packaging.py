"""The wheel holds the whole app, and the README's commands are the ones that CI runs."""

import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parent.parent


def test_the_wheel_holds_the_app_its_pages_its_settings_and_its_assets(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    packed = set(zipfile.ZipFile(wheel).namelist())
    site = ["app.py", ".streamlit/config.toml", *(f"pages/{page.name}" for page in (ROOT / "pages").glob("*.py"))]
    own = [path for path in (ROOT / "logreg").rglob("*.*") if "__pycache__" not in path.parts]
    assert {f"logreg/site/{name}" for name in site} | {path.relative_to(ROOT).as_posix() for path in own} <= packed


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if line.endswith("pytest")]
    assert command in (ROOT / ".ci/run").read_text("utf-8")


def test_the_readmes_lines_install_the_package_that_scripts_import():
    lines = (ROOT / "README.md").read_text("utf-8").splitlines()
    [command, on_windows] = [line for line in lines if line.endswith("run app.py")]
    assert "pip install -qe . &&" in command
    # PowerShell 5.1 has no &&.
    same = command.replace("python3", "py").replace(" &&", ";").replace(".venv/bin/", ".\\.venv\\Scripts\\")
    assert on_windows == same
