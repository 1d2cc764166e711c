"""Scenes that are worked out ahead, and a history that is sent only when it is needed."""

import json

import pytest
from playwright.sync_api import expect

PICTURE = """stage => [
    stage.innerText,
    ...[...stage.querySelectorAll("canvas")].filter(each => each.offsetWidth).map(each => each.toDataURL())
]"""
HOLD_MOVES = """() => {
    const send = WebSocket.prototype.send;
    window.held = [];
    WebSocket.prototype.send = function (message) { held.push(() => send.call(this, message)); };
    window.release = () => { WebSocket.prototype.send = send; held.forEach(each => each()); };
}"""

MOVE_BY = """(slider, moves) => moves.forEach(stops => {
    slider.valueAsNumber += stops;
    slider.dispatchEvent(new Event("input"));
})"""
NOTE_RATES = """stage => {
    window.rates = [];
    new MutationObserver(() => rates.push(stage.dataset.learningRate)).observe(stage, { attributes: true });
}"""


def filled(tab, name="Learning rate"):
    """Point at a slider until the server has no more scenes for it."""
    answers = []
    tab.page.on("response", lambda response: response.url.endswith("stage-scenes") and answers.append(response))
    tab.slider(name).hover()
    for tenths in range(600):
        tab.page.wait_for_timeout(100)
        had_all_come = not answers and tenths > 50
        if had_all_come or (answers and answers[-1].status == 200 and not answers[-1].json()["more"]):
            break
    tab.page.wait_for_timeout(200)
    return tab


def test_a_move_is_shown_before_the_server_hears_of_it_and_stays_as_shown(visit):
    tab = filled(visit("/?data=tumours&iterations=100").ready())
    tab.page.evaluate(HOLD_MOVES)
    tab.slider("Learning rate").press("ArrowRight")
    early = tab.shows(learning_rate=0.6, state="draft").stage.evaluate(PICTURE)
    assert "learning_rate" not in tab.page.url and "rate 0.5 → 0.6" in early[0]
    tab.page.evaluate("release()")
    tab.ready(learning_rate=0.6)
    assert tab.stage.evaluate(PICTURE)[1:] == early[1:] and len(early) > 3
    tab.page.wait_for_url("**/*learning_rate=0.6*")


def test_a_drag_of_early_pictures_is_one_change_and_the_next_is_compared_with_its_end(visit):
    tab = filled(visit("/?data=tumours&iterations=100").ready())
    slider, mouse = tab.slider("Learning rate"), tab.page.mouse
    mouse.move(*tab.point_in(slider, 0.6))
    mouse.down()
    mouse.move(*tab.point_in(slider, 0.2), steps=10)
    mouse.move(*tab.point_in(slider, 1.1), steps=10)
    mouse.up()
    slider.press("ArrowLeft")
    expect(tab.shows(learning_rate=80).stage).to_contain_text("rate 100 → 80")
    for rate in (100, 0.5):
        tab.press("Undo")
        tab.ready(learning_rate=rate)


def test_a_quick_drag_there_and_back_ends_as_it_was_shown(visit):
    tab = filled(visit("/").ready(step=0))
    tab.page.evaluate(HOLD_MOVES)
    tab.slider("Learning rate").evaluate(MOVE_BY, [1, -1])
    tab.shows(learning_rate=0.5, step=1000, state="draft").page.evaluate("release()")
    assert tab.ready().fact("step") == 1000


def test_a_late_answer_does_not_take_an_early_picture_back(visit):
    tab = filled(visit("/?data=tumours&iterations=100").ready())
    slider = tab.slider("Learning rate")
    tab.page.evaluate(HOLD_MOVES)
    slider.evaluate(MOVE_BY, [1])
    tab.page.wait_for_function("held.length")
    slider.evaluate(MOVE_BY, [1])
    tab.shows(learning_rate=0.8).stage.evaluate(NOTE_RATES)
    slider.press("End")
    tab.page.evaluate("release()")
    assert "0.6" not in tab.ready(learning_rate=100).page.evaluate("rates")


def test_an_early_move_outlasts_a_typed_value_another_page_and_back(visit):
    tab = filled(visit("/?data=tumours&iterations=100").ready())
    tab.slider("Learning rate").press("ArrowRight")
    tab.stage.get_by_role("button", name="100", exact=True).click()
    tab.page.keyboard.type("70\n")
    filled(tab.ready(learning_rate=0.6, iterations=70)).slider("Learning rate").press("ArrowRight")
    tab.go_to("Tune").ready(part="map", learning_rate=0.8, iterations=70)
    tab.page.go_back()
    expect(tab.stage).to_contain_text("Decision boundary")
    expect(tab.ready(learning_rate=0.8, iterations=70).stage).to_contain_text("rate 0.6 → 0.8")


def test_scenes_are_fetched_after_a_drag_of_the_threshold(visit):
    tab = visit("/?data=tumours&iterations=100").ready()
    tab.page.mouse.click(*tab.point_in(tab.page.locator("input.threshold"), 0.3))
    tab.page.wait_for_url("**/*threshold=*")
    filled(tab).page.evaluate(HOLD_MOVES)
    tab.slider("Learning rate").press("ArrowRight")
    tab.shows(learning_rate=0.6)


def test_a_threshold_that_is_dragged_back_leaves_nothing_unsent(visit):
    tab = visit("/?data=tumours&iterations=100").ready()
    slider, mouse = tab.page.locator("input.threshold"), tab.page.mouse
    slider.press("Home")
    tab.page.wait_for_url("**/*threshold=*")
    mouse.move(*tab.point_in(slider, 0.01))
    mouse.down()
    for across in (0.5, -0.1):
        mouse.move(*tab.point_in(slider, across))
    mouse.up()
    tab.settled().press("Undo")
    tab.ready(threshold=0.5)


def test_a_wider_stage_gets_scenes_of_its_own(visit):
    tab = filled(visit("/?data=tumours&iterations=100&details=on", width=1200).ready())
    tab.page.mouse.move(0, 0)
    with tab.page.expect_request(lambda sent: "stage-scenes" in sent.url and sent.post_data_json["width"] >= 1400):
        tab.page.set_viewport_size({"width": 2000, "height": 900})
        tab.settled().slider("Learning rate").hover()


@pytest.mark.parametrize("path", ["/tune?data=penguins&iterations=50", "/learn?lesson=rate"])
def test_other_pages_work_ahead_too(visit, path):
    tab = visit(path).ready()
    tab.slider("Learning rate").press("Home")  # the lesson's goal at this end is met, which the server must hear of
    before = filled(tab.ready(learning_rate="0.00001")).fact("learning-rate")
    tab.page.evaluate(HOLD_MOVES)
    tab.slider("Learning rate").press("ArrowRight")
    expect(tab.stage).to_have_attribute("data-learning-rate", "0.000012")
    tab.page.evaluate("release()")
    assert tab.ready().fact("learning-rate") > before


def test_a_move_costs_few_bytes_and_its_history_comes_with_play(visit):
    tab, sizes = visit("/"), []
    tab.page.route("**/stage-scenes", lambda route: route.abort())
    tab.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    tab.page.reload()
    tab.ready().settled()
    sizes.clear()
    tab.slider("Learning rate").press("End")
    tab.ready(learning_rate=100, step=1000).settled()
    assert 0 < sum(sizes) < 60_000
    tab.slider("Step").press("Home")
    tab.shows(step=0)


def test_a_bad_or_stale_request_for_scenes_gets_none(tab, server):
    wanted = {"token": "unknown", "slider": "learning_rate", "position": 0, "most": 2, "width": 900, "held": None}
    bodies = {json.dumps(wanted): 204, "[": 400, json.dumps(wanted | {"most": "all"}): 400, " " * 200_000: 413}
    for body, status in bodies.items():
        assert tab.page.request.post(f"{server.address}/stage-scenes", data=body.encode()).status == status
