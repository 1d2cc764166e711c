import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import logreg
from logreg.export.predictions import predictions
from logreg.export.second_file import read_second_file, shown_cells
from logreg.export.spreadsheet import csv_bytes, csv_pieces
from tests.subscribers import subscribers

FRAME = subscribers()


def trained_on(raw, target="left", features=None, **options):
    table = logreg.read_table(raw, **options)
    return table, logreg.solve(logreg.prepare(table, target, "yes", features)).model


def predicted(raw, model, training, encoding=None):
    table = read_second_file(raw, model, training, encoding=encoding)
    return predictions(model, table.frame, table.written)


TABLE, MODEL = trained_on(FRAME.to_csv(index=False).encode())


@pytest.mark.parametrize("training", [TABLE, None])
def test_every_cell_comes_back_as_it_was_written(training):
    rows = [
        ["id", "card", "version", "plan", "bill", "months", "price"],
        ["007", "12345678901234567890", "1.10", "Plus ", "60.50", "NA", "$1,200"],
        ["010", "12345678901234567891", "1.1", "plus", "", "12", "$30"],
        ["1e3", "12345678901234567892", "2.00", "gold", "7", "3", ""],
    ]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    result = predicted(text.getvalue().encode(), MODEL, training)
    assert [row[:-3] for row in csv.reader(io.StringIO(csv_bytes(result).decode("utf-8-sig")))] == rows
    meant = pd.DataFrame({"plan": ["plus", "plus", "gold"], "bill": [60.5, None, 7], "months": [None, 12, 3]})
    assert np.array_equal(result.iloc[:, -3], MODEL.predict_proba(meant))
    assert list(result["Filled in"]) == ["gap in months", "gap in bill", "new value in plan"]


def test_a_short_file_takes_its_decimal_mark_from_the_training_file_and_its_encoding_from_the_user():
    frame = FRAME.replace({"basic": "а", "plus": "б", "première": "в"})
    training, model = trained_on(frame.to_csv(index=False, sep=";", decimal=",").encode("cp1251"), encoding="cp1251")
    meant = model.predict_proba(pd.DataFrame({"months": [3], "bill": [61.125], "plan": ["а"]}))
    text = "months;bill;plan\n3;61,125;а\n"
    assert "encoding" in [notice.kind for notice in read_second_file(text.encode("cp1251"), model, training).notices]
    for encoding, chosen in (("cp1251", "cp1251"), ("utf-8", None), ("utf-16", None)):
        result = predicted(text.encode(encoding), model, training, chosen)
        assert (result.plan[0], result.iloc[0, -3]) == ("а", meant[0])
    assert predicted("months,bill,plan\n3,61.5,а\n".encode(), model, training)["Filled in"][0] == ""


def test_the_training_header_row_is_tried_but_not_forced():
    text = FRAME.to_csv(index=False)
    training, model = trained_on(f"a,b,c,d\n{text}".encode(), header_row=2)
    for raw in (f"a,b,c,d\n{text}", text):
        assert np.array_equal(predicted(raw.encode(), model, training).iloc[:, -3], model.predict_proba(FRAME))


def test_one_column_is_enough_for_a_model_of_one():
    training, model = trained_on(FRAME.to_csv(index=False).encode(), features=["bill"])
    result = predicted(b"bill\n40\n75.5\n", model, training)
    assert np.array_equal(result.iloc[:, -3], model.predict_proba(pd.DataFrame({"bill": [40, 75.5]})))


def test_without_names_columns_may_not_shift():
    def nameless(columns):
        return FRAME[columns].to_csv(index=False, header=False).encode()

    training, model = trained_on(nameless(["left", "months", "bill", "plan"]), "column 1", ["column 2"])
    with pytest.raises(logreg.InputError, match="by position"):
        read_second_file(nameless(["months", "bill", "plan"]), model, training)
    training, model = trained_on(nameless(["months", "bill", "plan", "left"]), "column 4")
    assert len(predicted(nameless(["months", "bill", "plan"]), model, training)) == len(FRAME)


def test_the_sheet_with_the_columns_is_found():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"a": range(50), "b": range(50)}).to_excel(writer, sheet_name="Other", index=False)
        FRAME.head(5).to_excel(writer, sheet_name="Cases", index=False)
    assert np.array_equal(predicted(book.getvalue(), MODEL, TABLE).iloc[:, -3], MODEL.predict_proba(FRAME.head(5)))


@pytest.mark.parametrize(("raw", "named"), [(b"months,plan\n3,plus\n", "needs bill,"), (b"%PDF-1.4", "PDF")])
def test_a_refusal_names_its_cause(raw, named):
    with pytest.raises(logreg.InputError, match=named):
        read_second_file(raw, MODEL, TABLE)


def test_a_long_file_in_doubt_is_read_as_the_training_file_was():
    training, model = trained_on(FRAME.to_csv(index=False, sep="\t", decimal=",").encode(), features=["bill"])
    bills = np.arange(60_001, 63_001) / 1000
    raw = pd.DataFrame({"bill": bills, "months": 3}).to_csv(index=False, sep="\t", decimal=",", float_format="%.3f")
    meant = model.predict_proba(pd.DataFrame({"bill": bills}))
    assert np.array_equal(predicted(raw.encode(), model, training).iloc[:, -3], meant)


def test_a_huge_line_is_refused_here_too():
    with pytest.raises(logreg.InputError, match="Line 3 of this file"):
        read_second_file(b"months,bill,plan\n3,40,plus\n4,50," + b"x" * 2**23, MODEL, TABLE)


@pytest.mark.parametrize("order", [["left", "months", "bill", "plan"], ["months", "bill", "plan", "left"]])
def test_every_route_checks_the_positions_of_a_file_without_names(order):
    def nameless(columns):
        return FRAME.assign(n=np.arange(len(FRAME)) + 0.5)[columns].to_csv(index=False, header=False).encode()

    target, *features = (f"column {order.index(name) + 1}" for name in ("left", "months", "bill"))
    training, model = trained_on(nameless(order), target, features)
    expected = model.predict_proba(training)
    assert np.array_equal(model.predict_proba(training.frame[features]), expected)
    right, wrong = [order, [*order, "n"]], [["n", *order], [order[0], "n", *order[1:]]]
    (wrong if order[0] == "left" else right).append(["months", "bill", "plan"])
    for read in (logreg.read_table, lambda raw: logreg.read_table(raw).frame, lambda raw: read_second_file(raw, model)):
        for columns in right:
            assert np.array_equal(model.predict_proba(read(nameless(columns))), expected)
        for columns in wrong:
            with pytest.raises(logreg.InputError, match="by position"):
                model.predict_proba(read(nameless(columns)))


@pytest.mark.parametrize("cells", [["50 kg"], ["50 kg", "60 kg"], ["50 kg", "60 kg", "50 kg"]])
def test_a_single_column_keeps_its_units(cells):
    _, model = trained_on(FRAME.to_csv(index=False).encode(), features=["bill"])
    assert read_second_file("\n".join(["bill", *cells]).encode(), model).frame.to_dict("list") == {"bill": cells}


def test_predictions_keep_the_zeros_of_a_workbooks_formats_and_the_model_does_not_see_them():
    shops = np.resize(["501", "none", "777"], len(FRAME))
    training, model = trained_on(FRAME.assign(shop=shops).to_csv(index=False).encode(), features=["months", "shop"])
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["New cases"], [], ["months", "shop", "version"], [3, 501, 3.1], [4, 777, 2], [5, "none", 1]]:
        book.active.append(row)
    for at in 4, 5:
        book.active[f"B{at}"].number_format, book.active[f"C{at}"].number_format = "00000", "0.00"
    book.save(file)
    table = read_second_file(file.getvalue(), model, training)
    result = predictions(model, table.frame, table.written, shown_cells(file.getvalue(), table))
    lines = list(csv.reader(io.StringIO(b"".join(csv_pieces(result)).decode("utf-8-sig"))))[1:]
    assert [line[:3] for line in lines] == [["3", "00501", "3.10"], ["4", "00777", "2.00"], ["5", "none", "1"]]
    expected = model.predict_proba(pd.DataFrame({"months": [3, 4, 5], "shop": ["501", "777", "none"]}))
    assert [float(line[3]) for line in lines] == expected.tolist()
