"""Answers edits, a dragged slider, questions and polls without a run of the page.

A run costs Streamlit and the browser about as much as the solve. Where one is needed, to show an error for
instance, the answer is empty and the browser sends its queue again through Streamlit.
"""

from weakref import WeakValueDictionary

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from corefviz.annotation.store import MissingStoryError
from corefviz.progress import silent
from corefviz.ui.workbench import view
from corefviz.ui.workbench.controller import Bench, receive

# By session token, which only that session's own page knows. Each lasts while its tab's state holds it.
BENCHES: WeakValueDictionary[str, Bench] = WeakValueDictionary()
_PATIENCE_SECONDS = 1


def answer(bench: Bench, inbox: bytes) -> bytes | None:
    """The view, as JSON."""
    session = bench.session
    if not session.lock.acquire(timeout=_PATIENCE_SECONDS):
        return None
    try:
        with session.jobs.paused():
            requests = receive(bench, msgspec.json.decode(inbox))
            session.refresh()
            return msgspec.json.encode(view.build(bench, requests, silent))
    except MissingStoryError:
        return None
    except Exception as fault:
        bench.fault = fault
        return None
    finally:
        session.lock.release()


async def _exchange(request: Request) -> Response:
    bench = BENCHES.get(request.path_params["token"])
    shown = await run_in_threadpool(answer, bench, await request.body()) if bench else None
    if not shown:
        return Response(status_code=204)
    # On loopback, compressing would only cost time.
    return Response(shown, headers={"Content-Encoding": "identity"}, media_type="application/json")


ROUTES = [Route("/workbench/{token}", _exchange, methods=["POST"])]
