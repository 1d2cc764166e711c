"""No file is garbled in silence: it is read rightly, or the right reading is on offer."""

import pytest

from logreg import read_table

WORDS = [
    ("cp1252", "año sí"),
    ("cp1252", "Größe männlich Köln"),
    ("cp1250", "płeć mężczyzna Łódź"),
    ("cp1250", "věk muž žena"),
    ("cp1254", "yaş kadın hayır"),
    ("cp1253", "ηλικία άνδρας γυναίκα"),
    ("cp1255", "גיל זכר נקבה"),
    ("cp1256", "العمر ذكر أنثى"),
    ("cp874", "อายุ กรุงเทพ หญิง"),
    ("cp1257", "amžius Klaipėda Šiauliai"),
    ("cp1251", "возраст мужской женский"),
    ("big5hkscs", "年齡 臺北 高雄"),
]


def written(words, rows):
    name, *values = words.split()
    return f"{name};score\n" + "".join(f"{values[at % len(values)]};{at * 37}\n" for at in range(rows))


@pytest.mark.parametrize("rows", [4, 300])
@pytest.mark.parametrize(("encoding", "words"), WORDS)
def test_a_code_page_is_read_or_offered(encoding, words, rows):
    text = written(words, rows)
    raw, meant = text.encode(encoding), read_table(text.encode()).frame
    table = read_table(raw)
    if offers := [offer for notice in table.notices if notice.kind == "encoding" for offer in notice.offers]:
        assert len({offer.label for offer in offers}) == len(offers) > 1
        right = next(offer for offer in offers if set(offer.label.split(", ")) <= set(words.split()))
        table = read_table(raw, **dict(right.changes))
    assert (table.frame.equals(meant), table.notices) == (True, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_unicode_and_a_sure_guess_are_not_questioned(encoding):
    table = read_table(written("образование высшее среднее начальное", 100).encode(encoding))
    assert (table.frame.columns[0], table.notices) == ("образование", ())
