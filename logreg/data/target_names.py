"""What a column's name says about its being the one to predict."""

from enum import IntEnum

from logreg.data.spelling import words_of

_SURE = {
    *("target", "label", "outcome", "response", "result", "classes", "classification"),
    *(
        "resultado",
        "résultat",
        "resultat",
        "risultato",
        "ergebnis",
        "wynik",
        "sonuç",
        "sonuc",
        "результат",
        "结果",
        "結果",
    ),
}
_STRONG = {
    *("class", "classe", "clase", "klasse", "y", "churn", "churned", "exited", "attrition", "diagnosis", "survived"),
    *("survive", "died", "death", "fraud", "spam", "defaulted", "admitted", "approved", "purchased", "converted"),
    *("clicked", "passed"),
}
# As often a fact about a case as what became of it.
_WEAK = {
    *("default", "status", "admit", "disease", "species", "dead", "deceased", "survival", "event", "stroke", "relapse"),
    *("recurrence", "readmitted", "cured", "improved", "renewed", "bought", "sold", "hired", "cancelled", "canceled"),
    *("success", "accepted", "decision"),
}
_GROUPS = {"group", "category"}
_BACKGROUND = {"marital", "smoking", "employment", "age", "blood", "income", "ethnic", "social", "previous", "prior"}
_FILLERS = {"is", "has", "was", "flag"}
_SEXES = {"sex", "gender", "male", "female", "sexo", "sexe", "sesso", "geschlecht", "género", "genero", "płeć", "пол"}
_COUNTS = {"freq", "frequency", "n", "count", "counts", "ncases", "numberofcases"}


class Likeness(IntEnum):
    NONE = 0
    GROUP = 1  # likelier than sex, and no more
    HINT = 2  # a word inside a longer name: heart_disease
    WEAK = 3
    STRONG = 4
    SURE = 5


def likeness(name: str) -> Likeness:
    words = [word for word in words_of(name) if word not in _FILLERS]
    whole = "".join(words)
    for names, level in ((_SURE, Likeness.SURE), (_STRONG, Likeness.STRONG), (_WEAK, Likeness.WEAK)):
        if whole in names:
            return level
    if _BACKGROUND.intersection(words):
        return Likeness.NONE
    if any(word != "y" and (word in _SURE or word in _STRONG or word in _WEAK) for word in words):
        return Likeness.HINT
    return Likeness.GROUP if _GROUPS.intersection(words) else Likeness.NONE


def names_sex(name: str) -> bool:
    return not _SEXES.isdisjoint(words_of(name))


def names_a_flag(name: str) -> bool:
    """Such as is_retweet."""
    return not _FILLERS.isdisjoint(words_of(name))


def names_a_count(name: str) -> bool:
    return "".join(words_of(name)) in _COUNTS
