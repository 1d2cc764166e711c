import logreg
from logreg.numerics.resumable import completed
from logreg.screens.data.column_table import column_table
from logreg.screens.data.profile import profiling
from logreg.screens.data.summary import balance_bar, class_counts
from tests.subscribers import subscribers


def test_names_values_and_refusals_stay_text():
    name = '"><img src=x>'
    frame = subscribers().rename(columns={"plan": name}).replace({"basic": "<i>", "yes": "a<u>"})
    data = logreg.prepare(frame, "left", "a<u>")
    html = str(column_table(data, completed(profiling(data, [name])), {name: "<q>"})) + str(
        balance_bar(class_counts(data))
    )
    assert 'aria-label="Use &#34;&gt;&lt;img src=x&gt;" checked' in html
    for tag in ("img src=x", "i", "u", "q"):
        assert f"&lt;{tag}&gt;" in html
        assert f"<{tag}>" not in html
