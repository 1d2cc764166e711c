"""Plotly is cut down to the traces that the app draws."""

import re
from pathlib import Path

import pytest

import logreg
from logreg.stage.plotly_script import BUNDLE, TRACES, plotly_script, trimmed

WHOLE = BUNDLE.read_text("utf-8")


def traces_in(script):
    return set(re.findall(r'moduleType:"trace",name:"(\w+)"', script))


def test_it_is_under_a_third_of_the_whole_and_keeps_the_licences():
    assert len(plotly_script()) < len(WHOLE) / 3
    assert plotly_script().startswith(WHOLE[:200])
    assert plotly_script().endswith(WHOLE[WHOLE.rindex("]);") :])


def test_it_has_every_kind_of_trace_that_the_source_names():
    source = "".join(path.read_text("utf-8") for path in Path(logreg.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'(?:"type": |type=)"(\w+)"', source)) & traces_in(WHOLE)
    assert {"bar"} <= named <= set(TRACES) <= traces_in(plotly_script())


@pytest.mark.parametrize(
    ("old", "new"), [(".register([", ".enrol(["), ('name:"heatmap"', "name:H"), ('"use strict";', ""), ("(),", "(), ")]
)
def test_a_bundle_that_is_laid_out_in_another_way_is_left_whole(old, new):
    other = WHOLE.replace(old, new)
    assert len(trimmed(other)) == len(other)
