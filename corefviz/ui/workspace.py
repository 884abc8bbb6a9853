"""The open story as the study pages use it: solved whole, and without the user's corrections."""

from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

import streamlit as st

from corefviz.annotation.state import Annotation
from corefviz.annotation.store import Library
from corefviz.live import models
from corefviz.live.identities import colour
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.pipeline import Prepared
from corefviz.profiles import Profile
from corefviz.resolution import Resolution
from corefviz.scorers.protocol import Scorer
from corefviz.story import Chains, Mention, Story
from corefviz.ui.notices import progress_bar
from corefviz.ui.state import address, update_address


@dataclass
class Workspace:
    session: Session

    @property
    def library(self) -> Library:
        return self.session.library

    @property
    def annotation(self) -> Annotation:
        return self.session.annotation

    @property
    def baseline(self) -> Resolution:
        return self._solved.scored.baseline

    @property
    def story(self) -> Story:
        return self.session.story

    @property
    def gold(self) -> Chains | None:
        return self.session.annotation.gold

    @property
    def scorer(self) -> Scorer:
        return models.scorer(self.session.preparation(self.session.model, corrected=False).choice)

    @property
    def profile(self) -> Profile:
        return self.session.model.profile

    @property
    def prepared(self) -> Prepared:
        return self._solved.scored.prepared

    @property
    def resolution(self) -> Resolution:
        return self._solved.resolution

    @cached_property
    def _solved(self) -> Solved:
        with progress_bar() as progress:
            solved = self.session.settled(progress=progress)
        self.session.identities.number(solved.chains)  # first, as on Compare, so that the colours agree
        return solved

    def set_profile(self, profile: Profile) -> None:
        self.session.change(model=self.session.model.with_profile(profile))
        self.__dict__.pop("_solved", None)
        update_address(self.session)

    def keep_as_a(self) -> None:
        self.session.change(kept=self.session.model, left="kept", right="ilp")
        update_address(self.session)

    def open_saved(self, story_id: int, script: str = "app.py") -> NoReturn:
        self.session.open(self.library.load(story_id))
        self.go(script)

    def show(self, mention: Mention) -> NoReturn:
        self.session.show(mention)
        self.go("app.py")

    def go(self, script: str) -> NoReturn:
        st.switch_page(script, query_params=address(self.session))

    def chain_names(self, chains: Chains) -> list[str]:
        labels = self.session.labels(chains)
        return [self.session.name(chain, labels) for chain in chains]

    def chain_colours(self, chains: Chains) -> list[str]:
        return [colour(number) for number in self.session.identities.number(chains)]
