"""Gets the server's process ready while the browser is still opening."""

import gc
from threading import Thread

from corefviz.ilp.problem import build_problem
from corefviz.ilp.solve import solve
from corefviz.instances import Instance, Kind
from corefviz.links import LinkScores, Pointer
from corefviz.live.worker import ALLOCATIONS_A_COLLECTION
from corefviz.story import Span
from corefviz.text.segment import story_from_text


def warm_up() -> None:
    gc.set_threshold(ALLOCATIONS_A_COLLECTION)
    Thread(target=_load_search, daemon=True).start()


def _load_search() -> None:
    """The first solve loads the compiled search or, on a first run, compiles it."""
    only = (Span(0, 1),)
    scores, instance = LinkScores(only, ((Pointer(0, 1.0),),)), Instance("new", Kind.NEW, only)
    solve(build_problem(story_from_text("Ready."), scores, [instance]), {"new": 1.0})
    gc.freeze()  # the modules and the compiler's tables, which no collection need walk again
