"""Other names for a table's columns. The file's own are remembered, so that a model accepts either."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from logreg.data.choices import AUTO, Choices
from logreg.data.notices import Notice
from logreg.data.origin import rename_origins
from logreg.data.spelling import key_of, tidy
from logreg.data.table import Table
from logreg.errors import InputError
from logreg.phrases import shortened

LONGEST_NAME = 80
_NAMING_COLUMNS = ("target", "features", "kinds", "hold_out_by", "counts", "trials", "gaps", "confirmed")


def checked_name(given: Any) -> str:
    if not (name := tidy(str(given))):
        raise InputError("A name cannot be empty. Type one.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have up to {LONGEST_NAME} characters. Type a shorter one.")
    return name


def renamed_table(table: Table, names: Mapping[str, str]) -> Table:
    """`names` leads from present names to new ones."""
    if unknown := [name for name in names if name not in table.frame.columns]:
        raise InputError(f"There is no column called {shortened(unknown[0])} to rename.")
    names = {old: checked_name(new) for old, new in names.items() if old != new}
    if not names:
        return table
    now = {table.name_in_file(name): names.get(name, name) for name in table.frame}
    for old, new in names.items():
        _refuse_taken(new, table.name_in_file(old), now)
    frame = table.frame.rename(columns=names)
    rename_origins(frame, names)
    return replace(
        table,
        frame=frame,
        ranges={names.get(name, name): limits for name, limits in table.ranges.items()},
        notices=tuple(_renamed_notice(notice, names) for notice in table.notices),
        written=None if table.written is None else table.written.rename(columns=names),
        names=tuple((in_file, name) for in_file, name in now.items() if in_file != name),
    )


def with_names(table: Table, names: tuple[tuple[str, str], ...]) -> Table:
    """With those of another table's `names` that fit, as when the same file is read in another way."""
    taken = {key_of(name) for name in table.frame}
    fitting = {
        old: new for old, new in names if old in table.frame.columns and key_of(new) not in taken - {key_of(old)}
    }
    return renamed_table(table, fitting)


def renamed_choices(choices: Choices, names: Mapping[str, str]) -> Choices:
    rules = [name for name in ("counts", "trials") if getattr(choices, name) == AUTO]
    return choices.but(
        **{part: renamed(getattr(choices, part), names) for part in _NAMING_COLUMNS if part not in rules}
    )


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    """For a name, a tuple or a frozenset of names, or a tuple of pairs that each begin with one."""
    if isinstance(value, tuple | frozenset):
        return type(value)(
            (renamed(each[0], names), *each[1:]) if isinstance(each, tuple) else renamed(each, names) for each in value
        )
    return names.get(value, value) if isinstance(value, str) else value


def _refuse_taken(name: str, in_file: str, now: Mapping[str, str]) -> None:
    """Second files are matched by either name, whatever its case, so each must point to one column."""
    if name == AUTO != in_file:
        raise InputError(f"“{AUTO}” is kept for the rules that guess. Type another name.")
    for other_in_file, other in now.items() if name != in_file else ():
        if other_in_file != in_file and key_of(name) == key_of(other):
            raise InputError(f"There is already a column called “{other}”. Type another name.")
        if other_in_file != in_file and key_of(name) == key_of(other_in_file):
            raise InputError(f"“{other_in_file}” is the file's own name for “{other}”. Type another name.")


def _renamed_notice(notice: Notice, names: Mapping[str, str]) -> Notice:
    if (old := notice.column) is None or old not in names:
        return notice
    new, message = names[old], notice.message
    message = new + message[len(old) :] if message.startswith(old) else message.replace(f"“{old}”", f"“{new}”")
    return replace(notice, message=message, column=new)
