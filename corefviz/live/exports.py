"""What a session exports."""

from corefviz.annotation.documents import to_document
from corefviz.document import Document
from corefviz.formats.table import FORMATS
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.pipeline import provenance
from corefviz.progress import Progress
from corefviz.story import mentions_of

CHOICES = {
    "corrected": "Your corrections, with the ILP's suggestions",
    "confirmed": "Confirmed mentions only",
    "ilp": "The ILP, without your corrections",
    "baseline": "The baseline",
}


def exported(
    session: Session, choice: str, format_name: str, singletons: bool, progress: Progress
) -> Document:
    annotation, corrected = session.annotation, choice in ("corrected", "confirmed")
    solved = session.settled("baseline" if choice == "baseline" else "ilp", corrected, progress)
    speech = solved.scored.speech if FORMATS[format_name].shows_speech else None
    origin = provenance(session.model.scorer_name, solved.profile, solved.resolution)
    if corrected:
        document = to_document(
            annotation, solved.chains, choice == "confirmed", speech=speech, provenance=origin
        )
    else:
        document = Document(
            session.story,
            solved.chains,
            unconfirmed=mentions_of(solved.chains),
            speech=speech or (),
            provenance=origin,
            source=annotation.source,
        )
    return document if singletons else document.without_singletons()


def lp_model(solved: Solved) -> str:
    from corefviz.ilp.exact import lp_file  # PuLP is not needed to start the app

    return lp_file(solved.problem, solved.profile.penalties, solved.corrections, solved.profile.muted)
