"""Puts together everything that the browser is sent."""

from dataclasses import asdict, replace

from corefviz.annotation import review
from corefviz.explain.flips import changes
from corefviz.formats.files import counted
from corefviz.live.session import Message
from corefviz.live.solving import Solved
from corefviz.progress import Progress
from corefviz.story import mention_order, mentions_of
from corefviz.ui.workbench import constraints, panes, reasons
from corefviz.ui.workbench.actions import Json, Seek
from corefviz.ui.workbench.annotate import Annotating
from corefviz.ui.workbench.compare import Comparing
from corefviz.ui.workbench.controller import Bench, Requests

_PROOF_SECONDS = 120


def build(bench: Bench, requests: Requests, progress: Progress) -> Json:
    session = bench.session
    state = bench.mode, session.saved.id, session.saved.revision, session.settings, session.jobs.finished()
    # Asking how the work is going must not slow it down.
    if not (requests.only_polls and bench.sent and bench.sent[0] == state):
        bench.sent = state, _build(bench, requests, progress)
    view, job = bench.sent[1], bench.watched
    bench.views += 1
    working = job and view["working"] | {"task": job.task, "share": job.share}
    return view | {"serial": bench.views, "working": working}


def _build(bench: Bench, requests: Requests, progress: Progress) -> Json:
    bench.watched = None
    session, mode = bench.session, bench.mode
    corrected = mode == "annotate" or session.settings.corrected
    solved, proof = _proof(bench, session.solved("ilp", corrected, progress), requests.prove)
    _note_what_moved(bench, solved)
    bench.shown, resolution = solved, solved.resolution
    page = Annotating(bench, solved) if mode == "annotate" else Comparing(bench, solved, progress)
    if requests.seek and _seek(bench, page, requests.seek):
        return _build(bench, replace(requests, seek=None), progress)
    goto, session.attention.goto = session.attention.goto, None
    bench.gotos += bool(goto)
    why = reasons.why(bench, solved, corrected, requests.explain)
    working = proof.pop("working", None)
    if waiting := next((result.waiting for result in page.provisional), None):
        bench.watched, working = waiting, {"provisional": True}
    return page.view() | proof | {
        "mode": mode,
        "session": session.token,
        "acknowledged": bench.acknowledged,
        "story": session.saved.id,
        "passage": panes.passage(session),
        "singletons": session.settings.singletons,
        "controls": constraints.controls(session, solved),
        "violations": constraints.violations(session, solved),
        "why": why,
        "goto": goto and {"serial": bench.gotos, "mention": goto},
        "message": session.message and asdict(session.message),
        "solved": f"Objective {resolution.objective:,.2f} · solved in {resolution.seconds * 1000:,.0f} ms",
        "working": working,
        "pending": bool(working or (why and why["pending"])),
    }  # fmt: skip


def _proof(bench: Bench, solved: Solved, asked: bool) -> tuple[Solved, Json]:
    """Once an exact solve ends, its chains stand in for the live ones until a setting changes."""
    session = bench.session
    if asked:
        bench.proving = solved
    job = session.jobs.find("proof", bench.proving if bench.proving is solved else None)
    if bench.proving is not solved:
        return solved, {}
    if job is None:
        from corefviz.ilp.exact import solve_exactly  # PuLP is not needed to start the app

        problem, profile = solved.problem, solved.profile

        def prove(progress: Progress) -> tuple[Solved, str]:
            proof = solve_exactly(
                problem,
                profile.penalties,
                solved.corrections,
                profile.muted,
                time_limit=_PROOF_SECONDS,
                progress=progress,
            )
            verdict = (
                "proved optimal"
                if proof.proved
                else f"not proved optimal: at most {proof.gap:.2%} below the optimum"
            )
            return replace(
                solved, resolution=proof.resolution
            ), f"Objective {proof.resolution.objective:,.2f} · {verdict}"

        job = session.jobs.ask("proof", solved, "Solving to optimality", prove)
    if not job.done:
        bench.watched = job
        return solved, {"working": {"cancellable": True}}
    exact, verdict = job.result()
    session.exact = solved, exact
    return exact, {"proof": verdict}


def _note_what_moved(bench: Bench, solved: Solved) -> None:
    session, before, edited = bench.session, bench.before_move, bench.edited
    attention = session.attention
    if edited and bench.mode == "annotate":
        attention.moved = frozenset(review.moved(edited, solved.chains))
        followed = f" {counted(len(attention.moved), 'suggestion')} followed." if attention.moved else ""
        if not (session.message and session.message.error):
            session.message = Message(" ".join(filter(None, (edited.message, edited.overrode))) + followed)
    elif before and before.problem.story == solved.problem.story and solved is not bench.shown:
        found = changes(before.resolution, solved.resolution, solved.problem.starting_in(session.page))
        attention.moved = frozenset(mention for mention, change in found.items() if change != "antecedent")
        links = counted(sum(change != "carried" for change in found.values()), "link")
        moved = (
            f" and moved {counted(len(attention.moved), 'mention')}, ringed in yellow"
            if attention.moved
            else ""
        )
        session.message = Message(f"That changed {links}{moved}.")
    if not (solved.waiting or attention.dragging):
        bench.before_move = bench.edited = None


def _seek(bench: Bench, page: Annotating | Comparing, seek: Seek) -> bool:
    """Goes through the other pages in turn, round to this one."""
    session = bench.session
    pages, here = session.book.pages, session.book.page_number(session.attention.position)
    chains = page.chains
    wanted = next((chain for chain in chains if seek.chain in chain), None) or mentions_of(chains)
    for step in range(1, len(pages) + 1):
        span = pages[(here + step * seek.direction) % len(pages)]
        found = (
            page.marks(span)[seek.mark]
            if seek.mark
            else [m for m in wanted if span.start <= m.start < span.end]
        )
        if found:
            session.show((min if seek.direction > 0 else max)(found, key=mention_order))
            return True
    return False
