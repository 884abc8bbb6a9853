"""A document's features as one sparse matrix, for both rankers' training."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corefviz.scorers.linear.templates import Hashes
from corefviz.scorers.linear.weights import SLOTS, Weights


@dataclass(frozen=True, slots=True)
class Choices:
    present: NDArray[np.bool_]
    """A row a mention: "new", then its other choices, then padding."""
    features: csr_array
    """A row for each choice that is present, and a column for each of `slots`."""
    slots: NDArray[np.intp]
    templates: NDArray[np.intp]
    """Which template fills each slot, counting those of "new" first."""

    def scores(self, weights: Weights) -> NDArray[np.float64]:
        """Laid out as `present`, from a weight for each of `slots`."""
        scores = np.full(self.present.shape, -np.inf)
        scores[self.present] = self.features @ weights
        return scores


def choices_of(present: NDArray[np.bool_], of_new: Hashes, of_links: Hashes) -> Choices:
    linked: NDArray[np.bool_] = np.nonzero(present)[1] > 0
    lengths = np.array([of_new.shape[1], of_links.shape[1]]).take(linked)
    entries, in_link = np.empty(lengths.sum(), np.uint32), np.repeat(linked, lengths)
    entries[in_link], entries[~in_link] = of_links.ravel(), of_new.ravel()

    # Tables over all slots find the distinct ones far sooner than sorting the entries would.
    template_numbers = np.zeros(SLOTS, np.uint8)
    template_numbers[of_new] = 1 + np.arange(of_new.shape[1])
    template_numbers[of_links] = 1 + of_new.shape[1] + np.arange(of_links.shape[1])
    slots = np.flatnonzero(template_numbers > 0)
    columns = np.empty(SLOTS, np.int32)
    columns[slots] = np.arange(len(slots))

    starts = np.append(0, lengths.cumsum()).astype(np.int32)
    features = csr_array(
        (np.ones(len(entries), np.float32), columns[entries], starts), (len(linked), len(slots))
    )
    return Choices(present, features, slots, template_numbers[slots].astype(np.intp) - 1)
