"""Which rows belong to the same subject: a patient, a customer, or whatever else a repeating ID stands for."""

import re

import numpy as np

from logreg.data.column_kind import AN_ID, DATES
from logreg.data.feature_kinds import feature_kind
from logreg.data.kinds import kind_of, labels_of, numbers_of
from logreg.data.name_hints import is_first_name, is_personal_name, is_surname, mentions_an_id
from logreg.data.numerals import Array
from logreg.data.spelling import GAP_WORDS, key_of, words_of
from logreg.data.table import Table
from logreg.data.time_order import followed_dates
from logreg.data.values import as_numbers, holds_numbers

_STUDIED = (
    "patient(?:en|in)?|pa[cz]iente|pacjent|subject|subj|suje(?:t|to|ito)|soggetto|participante?|partecipante"
    "|respondent|proband(?:en)?|teilnehmer|versuchsperson|deelnemer"
)
_PEOPLE = (
    "customer|cust|cliente?|user|person(?:a|ne|en)?|student|pupil|employee|member|individual|donor|borrower|applicant"
    "|player|kunden?|klant|klient|usu[aá]rio|utilisateur|utente|(?:be)?nutzer|mitarbeiter|mitglied|sch[uü]ler"
    "|empleado|alumno|aluno|estudiante|[eé]tudiant"
)
# On their own, these may name a count or a kind instead: a family of 4.
_UNITS = "child|family|fam|household|account|animal|mouse|rat|dog|cow|chick|bird|tree|herd|litter"
_ID = "id|no|nr|num|number|nummer|code|key|name|ref|#|e?mail(?:address)?"
_ID_FIRST = "(?:id|nr|n[uú]mero|cod|code|c[oó]digo|codice)(?:de|del|do|du)?"
_WHO = f"(?:{_STUDIED}|{_PEOPLE})"
# From the surest name down, each with the fewest different values that make it an ID, however its rows lie.
_NAMES = (
    (re.compile(rf"{_WHO}(id|e?mail(address)?)|{_ID_FIRST}{_WHO}|u?subjid|pat?id|ptid|mrn"), 5),
    (re.compile(rf"(?!subject(code|name))({_STUDIED})({_ID})"), 5),
    (re.compile(rf"{_WHO}({_ID})|[ps]id"), 21),
    (re.compile(rf"{_STUDIED}|id"), 5),
    (re.compile(rf"({_UNITS})id"), 10),
    (re.compile(rf"({_UNITS})({_ID})"), 21),
    (re.compile(rf"{_PEOPLE}|case({_ID})?|e?mail(address)?"), 21),
    (re.compile(_UNITS), 21),
)
_FEW_ROWS = 20  # of one subject; a category has more
_MOST_TOPICS = 20  # words under "subject" or "customer", such as Maths or Retail
_LONG_ID = 1e6
_PAIRS = 500  # of rows, to compare
_LARGEST_SHARE = 0.3  # of the rows, for one subject


def repeating_ids(table: Table) -> list[str]:
    """The columns that name a subject with several rows, likeliest first."""
    return table.cache.get(repeating_ids, lambda: _repeating_ids(table))


def long_ids(table: Table) -> list[str]:
    """The columns of huge whole numbers that have an ID word somewhere in their name."""
    return table.cache.get(long_ids, lambda: [name for name in table.frame.columns if _holds_long_ids(table, name)])


def _holds_long_ids(table: Table, name: str) -> bool:
    if not mentions_an_id(name) or (kind := kind_of(table, name)).unfit or not kind.numeric:
        return False
    numbers = numbers_of(table, name, kind)
    known = numbers[~np.isnan(numbers)]
    return bool(len(known) and np.median(known) >= _LONG_ID and not (known % 1).any())


def group_numbers(table: Table, name: str) -> Array:
    """For each row, the number of its value in this column. A row with none is a group of its own."""
    return table.cache.get(group_numbers, lambda: _group_numbers(table, name), version=name)


def _group_numbers(table: Table, name: str) -> Array:
    cells = table.frame[name]
    if holds_numbers(cells):
        codes = cells.factorize()[0]
    else:
        codes, labels = labels_of(table, name)
        codes = np.where(np.array([*(key_of(label) in GAP_WORDS for label in labels), True])[codes], -1, codes)
    return np.where(codes < 0, codes.max() + np.cumsum(codes < 0), codes)


def _repeating_ids(table: Table) -> list[str]:
    found = []
    for name in table.frame.columns:
        if not (sign := _sign_of_an_id(table, name)):
            continue
        rank, fewest = sign
        subjects = _subjects_in(table, name)
        enough = subjects >= fewest or (rank < len(_NAMES) and _is_small_study(table, name, subjects))
        if enough and _are_ids(table, name, subjects) and not _are_namesakes(table, name):
            found.append((rank, subjects, name))
    return [name for *_, name in sorted(found)]


def _sign_of_an_id(table: Table, name: str) -> tuple[int, int] | None:
    """Its rank, from the surest, and the fewest subjects that bear it out."""
    joined = "".join(words_of(name))
    for rank, (pattern, fewest) in enumerate(_NAMES):
        if pattern.fullmatch(joined):
            return rank, fewest
    unfit = feature_kind(table, name, None).unfit
    is_id = unfit == AN_ID
    if not (is_id or (unfit and is_personal_name(name))):
        return None
    # One that most rows lack points at something else, such as the message that this one answers.
    return (len(_NAMES) + (not is_id), _MOST_TOPICS) if table.frame[name].count() >= len(table.frame) / 2 else None


def _subjects_in(table: Table, name: str) -> int:
    """How many there are, or 0 if next to none comes back, or one has too many rows to be a subject."""
    cells = table.frame[name]
    if (cells.astype("str") if cells.dtype == object else cells).is_unique:  # which is quicker than numbering them
        return 0
    sizes = np.bincount(group_numbers(table, name))
    repeated = sizes[sizes > 1]
    if len(repeated) < 3 or repeated.sum() < 0.01 * len(cells) or sizes.max() > _LARGEST_SHARE * len(cells):
        return 0
    return int(np.count_nonzero(sizes) - cells.isna().sum())


def _is_small_study(table: Table, name: str, subjects: int) -> bool:
    """Whether a few values under a doubtful name, such as PID or child_num, are subjects and no count or category."""
    if subjects < 5:
        return False
    cells = table.frame[name]
    numbers = group_numbers(table, name)[cells.notna().to_numpy()]
    few_rows = len(numbers) <= _FEW_ROWS * subjects
    in_runs = np.count_nonzero(np.diff(numbers)) < subjects
    if in_runs or np.ptp(np.unique(numbers, return_counts=True)[1]) <= 1:  # as a study lays them out
        return few_rows or subjects >= 10
    may_be_counts = holds_numbers(cells) and np.nanmin(as_numbers(cells)) <= 1
    return few_rows and subjects >= 10 and not may_be_counts


def _are_namesakes(table: Table, name: str) -> bool:
    """Whether rows share a first name or a surname by chance. Failing any sign, a surname is taken for a subject."""
    if not (is_first_name(name) or is_surname(name)):
        return False
    numbers = group_numbers(table, name)
    sizes = np.bincount(numbers[table.frame[name].notna().to_numpy()])
    sizes = sizes[sizes > 0]
    if (sizes.min() > 1 and np.ptp(sizes) <= 1) or _share_a_fact(table, name, numbers):
        return False
    return is_first_name(name) or bool(followed_dates(table)) or _has_a_row_for_each_person(table)


def _share_a_fact(table: Table, name: str, numbers: Array) -> bool:
    """Such as an age, or the other name. Namesakes share no more than their sex or their country."""
    order = np.argsort(numbers, kind="stable")
    pairs = np.flatnonzero(np.diff(numbers[order]) == 0)
    pairs = pairs[:: 1 + len(pairs) // _PAIRS]
    for other in table.frame.columns.drop(name):
        values = table.frame[other].iloc[order[np.r_[pairs, pairs + 1]]].astype("str").factorize()[0]
        one, next_one = np.split(values, 2)
        if np.unique(one, return_counts=True)[1].max() < len(one) / 4 and (one == next_one).mean() > 0.9:
            return True
    return False


def _has_a_row_for_each_person(table: Table) -> bool:
    ids = (name for name in table.frame.columns if _NAMES[0][0].fullmatch("".join(words_of(name))))
    return any(table.frame[name].astype("str").is_unique for name in ids)


def _are_ids(table: Table, name: str, subjects: int) -> bool:
    cells = table.frame[name]
    if holds_numbers(cells):
        return not (as_numbers(cells) % 1 > 0).any()
    if kind_of(table, name).unfit == DATES:
        return False
    some = cells.dropna().iloc[:200].astype("str")
    if key_of(name).endswith("id") or some.str.contains(r"[\d@]").all():
        return True
    is_prose = some.str.count(" ").mean() > 2  # the subject of an email
    return subjects > _MOST_TOPICS and not is_prose
