"""Choosing a target in the app, and tables that offer none."""

import numpy as np
import pandas as pd

from logreg.data.table import ReadOptions
from logreg.state.opening import open_file
from logreg.state.source import Reading, StoredFile
from logreg.state.tables import meaning_no, meaning_yes, predicting
from tests.data.test_target import LETTERS, table_of
from tests.visits import linked, with_upload


def shops():
    random = np.random.default_rng(2)
    return table_of("age grade:3 late:2").assign(region=random.integers(10, 25, 240), size=random.integers(1, 4, 240))


def choosing(visit, **changes):
    assert visit.change(lambda work: work.chosen(work.choices.but(**changes))), visit.refusal


def predict(visit, target):
    assert visit.change(lambda work: predicting(work, target)), visit.refusal
    return visit.work.choices


def test_a_letter_leaves_the_work_as_it_is():
    visit = with_upload()
    before = visit.work
    open_file(visit, Reading(StoredFile("letter.txt", LETTERS[-1])))
    assert visit.work is before
    assert "nothing to predict" in visit.refusal.message
    assert visit.refusal.choice is None


def test_a_table_with_one_outcome_opens_only_once_a_target_is_chosen():
    visit = linked()
    before = visit.work
    open_file(visit, Reading(StoredFile("a.csv", table_of("age sex:2 Outcome:1").to_csv(index=False).encode())))
    assert visit.work is before
    assert "Outcome has only one value" in visit.refusal.message
    assert visit.refusal.choice.targets == ("age", "sex")
    open_file(visit, visit.refusal.choice.reading, "sex")
    assert (visit.refusal, visit.work.data.target, visit.work.guess.target) == (None, "sex", None)
    open_file(visit, visit.work.source.reading.again(ReadOptions(separator=",")))
    assert (visit.refusal, visit.work.data.target) == (None, "sex")


def test_choices_about_the_table_outlast_a_target_unless_it_takes_their_column():
    visit = with_upload(shops())
    wide = {"hold_out": "groups", "hold_out_by": "region", "counts": "size", "codes": None, "gaps": (("age", (0,)),)}
    choosing(visit, features=("age",), negative=("0",), **wide)
    choices = predict(visit, "grade")
    assert ({name: getattr(choices, name) for name in wide}, choices.negative) == (wide, None)
    choices = predict(visit, "region")
    assert (choices.hold_out, choices.hold_out_by, choices.counts) == ("auto", None, "size")
    assert predict(visit, "size").counts == "auto"
    assert predict(visit, "late").negative == ("0",)


def test_codes_that_were_once_cut_can_be_picked_as_categories():
    visit = with_upload(shops())
    assert predict(visit, "region").cutoff is not None
    predict(visit, "late")
    choosing(visit, kinds=(("region", "category"),))
    assert predict(visit, "region").cutoff is None
    assert visit.change(lambda work: meaning_yes(work, ["12"]))
    assert visit.work.data.yes_rows == (shops().region == 12).sum()


def test_a_value_that_becomes_a_yes_stops_being_a_no():
    work = meaning_no(meaning_yes(predicting(with_upload(shops()).work, "grade"), ["a"]), ["b"])
    assert work.data.rows_in_use == (shops().grade != "c").sum()
    assert meaning_no(work, []).data.rows_in_use == meaning_yes(work, ["a", "b"]).data.rows_in_use == 240


def test_another_header_row_renames_every_column_that_was_chosen():
    frame = shops().drop(columns="grade")
    first = pd.DataFrame([[1.5, 1, 11, 2]], columns=frame.columns)
    visit = with_upload(pd.concat([first, frame]))
    choosing(visit, features=("age",), hold_out="groups", hold_out_by="region", counts="size", gaps=(("age", (0,)),))
    open_file(visit, visit.work.source.reading.again(ReadOptions(header_row=2)))
    age, late, region, size = visit.work.source.table.frame.columns
    choices = visit.work.choices
    assert (choices.target, choices.hold_out_by, choices.counts, choices.gaps) == (late, region, size, ((age, (0,)),))
    assert age != "age"
