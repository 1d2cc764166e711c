"""plotly.js from the installed package, without the kinds of chart that the stage never draws.

Maps, 3D and the rest are three quarters of it, and would cost every browser a megabyte and half a second.
"""

import re
from functools import cache
from pathlib import Path

import plotly

TRACES = ("scatter", "bar", "heatmap")
BUNDLE = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"

_NAME = r"[\w$]+"
_MODULE = rf"=(?:{_NAME})\(\({_NAME},{_NAME}\)=>\{{"
# The last module, which gives the core every kind of trace but scatter.
_ENTRY = re.compile(rf"var {_NAME}{_MODULE}var ({_NAME})={_NAME}\(\);\1\.register\(\[(?P<calls>(?:{_NAME}\(\),?)+)\]\)")
_ALIAS = re.compile(rf'var ({_NAME}){_MODULE}"use strict";{_NAME}\.exports={_NAME}\(\)\}}\);')


@cache
def plotly_script() -> str:
    return trimmed(BUNDLE.read_text("utf-8"))


def trimmed(bundle: str) -> str:
    """Each module stands after those that it needs, so all between the last of `TRACES` and the entry can go.

    A bundle that is laid out in any other way is left whole.
    """
    places = [bundle.find(f'moduleType:"trace",name:"{trace}"') for trace in TRACES]
    entry = _ENTRY.search(bundle, max(bundle.rfind(".register([") - 200, 0))
    last = _ALIAS.search(bundle, max(places))  # the name by which the entry knows that trace
    if min(places) < 0 or not entry or not last:
        return bundle
    calls = entry["calls"].split(",")
    if f"{last[1]}()" not in calls:
        return bundle
    kept = ",".join(calls[: calls.index(f"{last[1]}()") + 1])
    return bundle[: last.end()] + bundle[entry.start() : entry.start("calls")] + kept + bundle[entry.end("calls") :]
