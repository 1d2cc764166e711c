"""A visitor's state, and the link that carries it."""

import pytest

import logreg
from logreg.data.dataset import Choices
from logreg.data.examples import EXAMPLES
from logreg.data.table import Table
from logreg.settings import DEFAULTS
from logreg.state.address import from_query, settings_for_own_file, to_query
from logreg.state.workspace import Source, Workspace
from tests.samples import customers


def own_workspace():
    return Workspace(Source("secret.csv", Table(customers())), Choices("y"), DEFAULTS)


def finished(workspace):
    while not (run := workspace.advance()).finished:
        pass
    return run


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_opens_converged(key):
    assert logreg.diagnose(finished(Workspace.of_example(key))).verdict == "converged"


def test_the_threshold_never_retrains():
    workspace = own_workspace()
    run = finished(workspace)
    workspace.apply({"threshold": 0.2})
    assert workspace.advance() is run
    assert workspace.model_of(run).settings.threshold == 0.2


def test_a_newer_setting_replaces_a_long_run():
    workspace = own_workspace()
    workspace.apply({"iterations": 1_000_000})
    assert not workspace.advance().finished
    workspace.apply({"iterations": 5})
    assert finished(workspace).steps[-1] == 5


def test_a_change_that_cannot_be_made_loses_nothing():
    workspace = own_workspace()
    run = finished(workspace)
    workspace.tune(learning_rate=-1)
    assert "Learning rate" in workspace.problem
    workspace.choose(workspace.choices.but(features=()))
    assert "column" in workspace.problem
    assert workspace.advance() is run
    workspace.choose(workspace.choices.but(features=("age",)))
    assert (workspace.problem, workspace.data.features) == (None, ["age"])


def test_a_cure_keeps_the_old_run_until_the_next_change():
    workspace = own_workspace()
    workspace.apply({"standardize": False})
    sick = finished(workspace)
    while workspace.seeking_cures:
        workspace.search_cures()
    workspace.apply({**workspace.cures[0].changes, "compare": True})
    assert workspace.ghost is sick
    assert logreg.diagnose(finished(workspace)).verdict == "converged"
    workspace.apply({"seed": 3})
    assert workspace.ghost is None


def test_a_link_gives_the_same_run_and_view():
    workspace = Workspace.of_example("penguins")
    workspace.choose(Choices("Species", ("Adelie", "Gentoo"), ("Body mass (g)", "Sex", "Bill depth (mm)")))
    workspace.apply({"degree": 2, "batch_size": None, "learning_rate": 0.003, "standardize": False, "seed": 7})
    workspace.apply({"optimizer": "adam", "threshold": 0.0125, "start": {"Sex=male": -0.1}, "test_share": 0.1})
    workspace.apply({"pair": ["Sex", "Body mass (g)"], "log_loss": True, "presenting": True, "show l2": True})
    again, refused = from_query(to_query(workspace))
    assert (refused, again.settings, again.view) == ([], workspace.settings, workspace.view)
    assert finished(again).model.coefficients.equals(finished(workspace).model.coefficients)


def test_a_link_keeps_a_generated_tables_size_and_noise():
    workspace, _ = from_query({"data": ["ring"], "size": ["100"], "noise": ["0.5"], "degree": ["1"]})
    assert to_query(workspace) == {"data": ["ring"], "degree": ["1"], "size": ["100"], "noise": ["0.5"]}
    assert workspace.data.rows_in_use == 100


def test_nothing_from_an_own_file_goes_into_the_link():
    workspace = own_workspace()
    workspace.choose(Choices("plan", ("plus",), ("age", "income", "y"), ("y",)))
    workspace.apply({"pair": ["age", "income"], "start": {"age": 0.1}, "iterations": 50})
    query = to_query(workspace)
    assert query == {"data": ["own"], "iterations": ["50"]}
    assert settings_for_own_file(query, from_query(query)[0]).iterations == 50


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("data", "../x"),
        ("learning_rate", "nan"),
        ("iterations", "1e99"),
        ("batch_size", "2.5"),
        ("optimizer", "magic"),
        ("degree", "7"),
        ("size", "1e9"),
        ("target", "Nobody"),
        ("start", "Nobody:1"),
        ("pair", "Radius"),
        ("presenting", "maybe"),
    ],
)
def test_a_bad_value_in_a_link_falls_back_and_is_named(name, text):
    workspace, refused = from_query({name: [text], "seed": ["4"]})
    assert (refused, workspace.problem) == ([name], None)
    assert to_query(workspace) == {"data": ["tumours"], "seed": ["4"]}
