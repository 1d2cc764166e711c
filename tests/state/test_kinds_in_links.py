"""The kinds of an example's columns, in the address."""

from logreg.state.address import from_query, to_query

LINK = {"data": ["penguins"], "kinds": ["Body mass (g):log"], "categorical": ["Bill depth (mm)"]}


def test_kinds_go_there_and_back():
    work, refused = from_query(LINK)
    assert (refused, [column.kind for column in work.data.encoder.columns]) == ([], ["category", "log"])
    assert LINK.items() <= to_query(work).items()
    assert from_query(to_query(work))[0].choices == work.choices


def test_an_unknown_kind_is_named_and_the_rest_stands():
    work, refused = from_query(LINK | {"kinds": ["Body mass (g):cube"]})
    assert (refused, work.choices.kinds) == (["kinds"], (("Bill depth (mm)", "category"),))
