"""Opens a visitor's file, which is a table or saved work. One that cannot be used loses nothing."""

from logreg.data.target_guess import possible_targets
from logreg.errors import InputError
from logreg.state.sharing import Sharing
from logreg.state.source import OWN_FILE, Reading, StoredFile, file_source
from logreg.state.tables import awaiting_no_file, with_file
from logreg.state.turns import TURNS
from logreg.state.visit import Refusal, TargetChoice, Visit
from logreg.state.work import Work
from logreg.state.work_file import SavedWork, is_work_file, read_work


@TURNS.beside()
def open_file(visit: Visit, reading: Reading, target: str | None = None) -> None:
    """A new file, or the open one read another way."""
    if is_work_file(reading.file):
        _open_work(visit, reading.file)
    elif visit.waiting and reading.file is not visit.work.source.file:
        _resume(visit, visit.waiting, reading.file)
    else:
        _open_table(visit, reading, target)


def _open_table(visit: Visit, reading: Reading, target: str | None) -> None:
    def opening(work: Work) -> Work:
        nonlocal reading
        source = file_source(reading)
        reading = source.reading or reading
        return with_file(work, source, target)

    if visit.change(opening):
        visit.file_lost = False
    elif visit.refusal:
        same_file = reading.file is visit.work.source.file
        shown = "it as it was read before" if same_file else visit.work.source.name
        said = f"Could not use {reading.file.name}{' that way' * same_file}. {visit.refusal.message}"
        targets = possible_targets(reading.table) if reading.table else ()
        choice = TargetChoice(reading, targets) if targets else None
        visit.refusal = Refusal(f"{said} Still showing {shown}.", reading.for_another_try(), choice=choice)


def _open_work(visit: Visit, file: StoredFile) -> None:
    try:
        saved = read_work(file)
    except InputError as error:
        _refuse_work(visit, f"Could not open {file.name}. {error}")
        return
    own = visit.work.on_table(OWN_FILE)
    at_hand = own.source.file if own and saved.lacks else None
    if not saved.lacks or (at_hand and saved.was_made_on(at_hand)):
        _resume(visit, saved, at_hand)
    else:
        visit.waiting, visit.refusal = saved, None


def _resume(visit: Visit, saved: SavedWork, file: StoredFile | None) -> None:
    """With its own grey run, whatever was open before."""
    try:
        work = saved.work(file)
        work = visit.work.opened(work).with_part(Sharing, **vars(work.part(Sharing)))
    except InputError as error:
        _refuse_work(visit, f"Could not open {saved.name}{f' on {file.name}' if file else ''}. {error}")
        return
    visit.push(awaiting_no_file(work))
    visit.waiting, visit.file_lost = None, False
    if file and not saved.was_made_on(file):
        visit.notes.append(f"{file.name} is not the very file that {saved.name} was made on, so results may differ.")


def _refuse_work(visit: Visit, said: str) -> None:
    visit.refusal = Refusal(f"{said} Still showing {visit.work.source.name}.")
