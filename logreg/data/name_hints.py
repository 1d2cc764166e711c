"""What a column's name suggests about its values. The values must bear it out."""

import re

from logreg.data.spelling import words_of

_POSTAL = re.compile(
    r"(.* )?(zip ?(code|cd)?|post(al)? ?(code|cd)|postal|pin ?code|plz|postleitzahl|cep|post(nummer|nr)|psč"
    r"|kod pocztowy|posta kodu|邮编|郵便番号)s? ?\d?"
)
_PERSON = r"(customer|client|patient|passenger|employee|student|member|person|respondent|applicant|borrower|full)"
_FIRST_NAME = re.compile(r"(.* )?((first|given|fore|middle|f) ?name|vorname|pr[eé]nom|voornaam)s?")
_SURNAME = re.compile(
    r"(.* )?((sur|last|maiden|l) ?name|nachname|familienname|apellidos?|nom de famille|cognome|sobrenome|achternaam"
    r"|efternamn|nazwisko|soyad[ıi]?|фамилия)s?|family ?name"
)
_FULL_NAME = re.compile(rf"{_PERSON} ?name")
_RECORD_NUMBER = re.compile(
    rf".*({_PERSON}|hospital|nhs|chart|record|file|case|account|card|policy|claim|contract|invoice|order|booking"
    r"|ticket|receipt|badge|staff|roll|registration|reference|application|admission|tracking|serial|licen[cs]e"
    r"|passport|membership|security|insurance|phone|mobile) ?(number|num|no|nr|nbr|#)"
)
_MONEY = {
    *("amount", "amt", "balance", "price", "cost", "fee", "fees", "salary", "wage", "wages", "income", "pay", "paid"),
    *("payment", "revenue", "sales", "spend", "spent", "spending", "charge", "charges", "total", "bonus", "rent"),
    *("debt", "loan", "mortgage", "deposit", "savings", "tax", "discount", "earnings", "premium", "bill", "cents"),
    *("purchase", "purchases", "refund", "donation", "tip", "betrag", "montant", "importe", "usd", "eur", "gbp"),
}
_TALLIES = {
    *("count", "number", "num", "n", "qty", "quantity", "units", "hours", "hrs", "minutes", "mins", "days", "weeks"),
    *("months", "years", "visits", "calls", "steps", "points", "dose", "duration", "distance", "usage"),
}
_CHANGES = {"change", "gain", "loss", "diff", "delta", "percent", "pct", "share", "score", "grade", "marks"}
_BODY = {
    *("bmi", "glucose", "glu", "bloodpressure", "bp", "sbp", "dbp", "systolic", "diastolic", "trestbps", "chol"),
    *("cholesterol", "height", "weight", "pulse", "heartrate", "insulin", "skinthickness", "triceps", "waist"),
    *("hemoglobin", "haemoglobin", "albumin", "creatinine", "bodymass"),
}
_BODY_SIZES = {"age", "height", "weight"}
_CODES = {"code", "zip", "area", "region", "district", "branch", "store", "type", "group", "id", "no", "nr", "key"}
_CODES |= {"uuid", "guid", "identifier", "ssn", "mrn"}


def is_postal_code(name: str) -> bool:
    """But not income_by_zip."""
    words = words_of(name)
    return bool(_POSTAL.fullmatch(" ".join(words))) and not {"by", "per", "in", *_MONEY}.intersection(words)


def is_personal_name(name: str) -> bool:
    return is_first_name(name) or is_surname(name) or bool(_FULL_NAME.fullmatch(" ".join(words_of(name))))


def is_first_name(name: str) -> bool:
    return bool(_FIRST_NAME.fullmatch(" ".join(words_of(name))))


def is_surname(name: str) -> bool:
    return bool(_SURNAME.fullmatch(" ".join(words_of(name))))


def is_record_number(name: str) -> bool:
    return bool(_RECORD_NUMBER.fullmatch(" ".join(words_of(name))))


def is_code(name: str) -> bool:
    return not _CODES.isdisjoint(words_of(name))


def is_amount(name: str) -> bool:
    """By its last word: loan_amount is one, and loan_officer is not."""
    return bool((_MONEY - {"loan"} | _TALLIES - {"number", "num", "n"} | _BODY_SIZES).intersection(words_of(name)[-1:]))


def may_be_zero(name: str) -> bool:
    return not (_MONEY | _TALLIES | _CHANGES).isdisjoint(words_of(name))


def is_never_zero(name: str) -> bool:
    words = words_of(name)
    return not _BODY.isdisjoint([*words, *map(str.__add__, words, words[1:])])


def mentions_an_id(name: str) -> bool:
    """Anywhere, as in reply_to_user_id_str, but not in sales_by_id_total."""
    return not {"id", "uuid", "guid"}.isdisjoint(words_of(name)) and not is_amount(name)
