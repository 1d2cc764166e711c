from logreg.numerics.resumable import Progress
from logreg.state.visit import Visit


def waiting_visit():
    """With a pending change whose job ends once `ready` holds a seed."""
    visit, ready = Visit.of_link({}), []

    def searching():
        while not ready:
            yield Progress(0.5)
        return ready[0]

    visit.pending.begin("search", visit.work, searching, lambda seed: visit.change(lambda work: work.tuned(seed=seed)))
    assert visit.pending.advance("search", visit.results()) == 0.5
    ready.append(7)
    return visit


def test_the_change_is_made_when_its_job_ends_and_only_by_the_view_that_asked():
    visit = waiting_visit()
    assert visit.pending.advance("another", visit.results()) is None and not visit.history.past
    assert visit.pending.advance("search", visit.results()) is None
    assert visit.work.settings.seed == 7


def test_another_change_cancels_it_even_if_that_is_undone():
    visit = waiting_visit()
    visit.change(lambda work: work.tuned(iterations=10))
    visit.travel(-1)
    assert visit.pending.advance("search", visit.results()) is None and not visit.history.past
