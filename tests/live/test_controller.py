import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from corefviz.annotation.store import Library
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.live.session import Session
from corefviz.live.settings import Model, Settings
from corefviz.progress import silent
from corefviz.text.segment import story_from_text
from corefviz.ui.workbench import direct, view
from corefviz.ui.workbench.controller import Bench, Requests, receive

CONFIRM = {"type": "edit", "name": "confirm", "mention": [0, 1]}
UNDO = {"type": "edit", "name": "undo"}


@pytest.fixture
def bench():
    library = Library()
    story = story_from_text('Ann met Tom. "I saw you," she told him. "I know," said Tom.')
    bench = Bench(Session(library, library.add(Document(story)), Settings(Model("news"))), "annotate")
    view.build(bench, Requests(), silent)
    return bench


def inbox(bench, *actions, session=None):
    events = [{"serial": serial, "action": action} for serial, action in enumerate(actions, 1)]
    return {"client": "tab", "session": session or bench.session.token, "events": events}


def post(bench, *actions):
    return direct.answer(bench, json.dumps(inbox(bench, *actions)).encode())


def send(bench, *actions, session=None, mode="annotate"):
    bench.mode = mode
    return view.build(bench, receive(bench, inbox(bench, *actions, session=session)), silent)


def test_an_event_that_is_sent_twice_is_applied_once(bench):
    send(bench, CONFIRM, CONFIRM | {"mention": [2, 3]}, UNDO)
    assert send(bench, CONFIRM, CONFIRM | {"mention": [2, 3]}, UNDO)["progress"]["confirmed"] == 1


def test_events_from_before_a_restart_are_not_applied(bench):
    assert send(bench, CONFIRM, session="an earlier one")["progress"]["confirmed"] == 0


def test_a_refused_event_is_acknowledged_and_explained(bench):
    shown = send(bench, {"type": "penalty", "name": "exact", "value": -1, "released": True})
    assert shown["acknowledged"] == {"tab": 1}
    assert shown["message"]["error"]
    assert bench.session.model.is_preset


def test_a_muted_instance_is_listed_and_costs_nothing(bench):
    instance = next(i for i in bench.shown.problem.instances if i.constraint == "speaker")
    shown = send(bench, {"type": "mute", "key": instance.key}, {"type": "violations", "constraint": ""})
    assert shown["violations"]["rows"][0]["muted"]
    assert bench.shown.outcome.weights.cost[bench.shown.problem.instances.index(instance)] == 0


def test_the_items_of_an_explanation_sum_to_its_margin(bench):
    why = send(bench, {"type": "explain", "mention": [5, 6], "alternative": [2, 3]}, mode="compare")["why"]
    assert why["items"]
    assert sum(item["amount"] for item in why["items"]) == pytest.approx(why["margin"])


def test_a_deleted_mention_goes_at_once_and_the_story_is_scored_again_behind_it(bench):
    shown = send(bench, {"type": "edit", "name": "delete", "mention": [2, 3]})
    assert (2, 3) not in [row[0] for row in shown["panes"][0]["mentions"]]
    assert shown["working"]["provisional"]
    bench.watched.result()
    assert not send(bench, {"type": "poll"}, {"type": "poll"})["working"]
    assert (2, 3) not in bench.shown.resolution.mentions


def test_a_posted_edit_is_saved_and_is_not_applied_again_by_the_page(bench):
    posted = json.loads(post(bench, CONFIRM))
    assert Library().load(posted["story"]).annotation.confirmed == (((0, 1),),)
    assert json.loads(post(bench, CONFIRM, UNDO))["progress"]["confirmed"] == 0
    shown = send(bench, CONFIRM, UNDO)
    assert shown["history"]["redo"]
    assert shown["serial"] > posted["serial"]


def test_a_fault_behind_a_post_is_left_for_the_page_to_show(bench, monkeypatch):
    def fail(*_):
        raise CorefvizError("no model")

    monkeypatch.setattr(bench.session, "solved", fail)
    assert post(bench, CONFIRM) is None
    assert str(bench.fault) == "no model"


def test_a_post_changes_nothing_while_the_page_is_running(bench, monkeypatch):
    monkeypatch.setattr(direct, "_PATIENCE_SECONDS", 0.01)
    with bench.session.lock, ThreadPoolExecutor() as elsewhere:
        assert elsewhere.submit(post, bench, CONFIRM).result() is None
    assert not bench.session.annotation.confirmed
