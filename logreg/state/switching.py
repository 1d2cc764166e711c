"""What is offered under Table, and turning to one of those."""

from logreg.data.drawing import Drawing
from logreg.data.examples import EXAMPLES
from logreg.state.host_folder import hosted_names, hosted_work
from logreg.state.source import DRAWN, DRAWN_TITLE, OWN_FILE
from logreg.state.work import Work


def table_titles(work: Work) -> dict[str, str]:
    """By key. A host's file that has gone stays for those who have work on it."""
    own = {OWN_FILE: own_work.source.name} if (own_work := work.on_table(OWN_FILE)) else {}
    hosted = [*hosted_names(), *(each.key for each in (work, *work.shelf) if each.hosted)]
    examples = {key: example.title + " (generated)" * bool(example.generate) for key, example in EXAMPLES.items()}
    return own | {name: f"{name} (shared)" for name in hosted} | examples | {DRAWN: DRAWN_TITLE}


def switched(work: Work, key: str) -> Work:
    """As the visitor left it, unless the host has changed its file since."""
    kept = work.on_table(key)
    if key in hosted_names() or not (kept or key in (*EXAMPLES, DRAWN)):
        offered = hosted_work(key)
        return work.turned_to(kept if kept and kept.hosted is offered.hosted else offered)
    return work.turned_to(kept or (Work.of_drawing(Drawing()) if key == DRAWN else Work.of_example(key)))
