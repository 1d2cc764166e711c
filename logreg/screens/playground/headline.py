"""The table's question, and one line that says what the page is."""

from logreg.data.examples import EXAMPLES
from logreg.phrases import counted, shortened
from logreg.stage.blocks import group, page_link, text
from logreg.stage.scene import Block
from logreg.state.source import OWN_FILE
from logreg.state.work import Work


def headline(work: Work) -> Block:
    asked = text("asked", question(work)) | {"level": 1}
    if work.view.presenting:
        return group("headline", asked)
    cases = "your dots" if work.source.drawing else counted(len(work.data.train_rows), "case")
    links = [page_link("New here?", "Learn")]
    if work.source.key == OWN_FILE:
        links += [
            page_link("What predicts it?", "Model", model="predictors"),
            page_link("Whom to act on?", "Decide", decide="list"),
        ]
    return group(
        "headline", asked, group("row", text("faint", f"Logistic regression learns the answer from {cases}."), *links)
    )


def question(work: Work) -> str:
    classes, example = work.data.classes, EXAMPLES.get(work.source.key)
    if example and (classes.target, classes.positive) == (example.choices.target, example.choices.positive):
        return example.question
    if classes.yes.startswith(classes.target):  # the label alone says nothing
        return f"Can we predict {shortened(classes.yes)}?"
    return f"Can we tell {shortened(classes.yes, 26)} from {shortened(classes.no, 26)}?"
