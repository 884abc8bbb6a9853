"""One text's losses, a passage at a time."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np
import torch
from scipy.special import expit
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from corefviz.scorers.neural.chains import pointer_probabilities
from corefviz.scorers.neural.mentions import NONE, MentionTable, tabulate
from corefviz.scorers.neural.pairs import find_candidates, linker_inputs
from corefviz.scorers.neural.spans import SCOPES, candidate_spans, sentence_numbers
from corefviz.scorers.neural.words import WINDOW, Array, Pieces
from corefviz.story import Span, mentions_of
from corefviz.training.neural.network import Network
from corefviz.training.neural.texts import Lesson, Text

SHORTEST_WINDOW = 150
SAME_CHAIN_WEIGHT = 0.03  # a mention has about 60 pairs
VECTOR_WEIGHT = 0.003  # of the squared distance from a teacher's vectors
REFERRING_TAGS = ("NN", "PRP", "DT", "CD", "RB", "JJ", "VBG")
CHARACTERS, ALL = SCOPES.index("characters"), SCOPES.index("all")


def tensors(arrays: dict[str, Array]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def passage_losses(network: Network, tokenizer: Tokenizer, text: Text, random: Random) -> Iterator[Tensor]:
    """The detector's, the linker's and the encoder's own loss for each passage.

    Earlier passages' vectors are kept, without gradients, so that steps are short and links are long.
    """
    analysis, labels = text.analysed()
    table = tabulate(analysis)
    candidates = find_candidates(table)
    pieces = text.pieces(tokenizer)
    cuts = _cuts(text, pieces, random)
    earlier: list[Tensor] = []
    stride = network.design.windows_a_step
    for first in range(0, len(cuts) - 1, stride):
        windows = [Span(*ends) for ends in pairwise(cuts[first : first + stride + 1])]
        passage = Span(windows[0].start, windows[-1].end)
        fresh = torch.cat([network.encoder(**tensors(pieces.window(window))) for window in windows])
        anaphors = np.flatnonzero((table.start >= passage.start) & (table.start < passage.end))
        vectors = torch.cat([*earlier, fresh])
        earlier.append(fresh.detach())
        linking = linking_loss(
            network, vectors, table, anaphors, candidates[anaphors], np.array(labels), text.lesson
        )
        imitation = torch.zeros(())
        if text.lesson:
            taught = torch.from_numpy(text.lesson.vectors[passage.start : passage.end])
            imitation = VECTOR_WEIGHT * (fresh - taught).square().sum()
        yield torch.stack([detection_loss(network, fresh, text, passage), linking, imitation])


def _cuts(text: Text, pieces: Pieces, random: Random) -> list[int]:
    """Windows of nearly full length, cut elsewhere each time, at a sentence's start if one is near."""
    starts = np.array([sentence.start for sentence in text.story.sentences])
    cuts = [0]
    while (left := len(pieces.ids) - pieces.starts[cuts[-1]]) > WINDOW:
        length = min(WINDOW * random.uniform(0.7, 1.04), left - SHORTEST_WINDOW)
        word = pieces.word_at(pieces.starts[cuts[-1]] + int(length))
        sentence = int(starts[starts <= word][-1])
        cuts.append(sentence if word - sentence < 30 else word)
    return [*cuts, len(text.story.words)]


def detection_loss(network: Network, vectors: Tensor, text: Text, passage: Span) -> Tensor:
    spans = candidate_spans(text.parse, sentence_numbers(text.story.sentences), passage)
    spans = spans[spans[:, 1] < passage.end]
    targets, known = _detection_targets(text, spans)
    spans[:, :3] -= passage.start
    if lesson := text.lesson:
        taught = expit(lesson.teacher.run_detector(lesson.vectors[passage.start : passage.end], spans))
        targets, known = taught + known * (1 - lesson.trust) * (targets - taught), np.ones_like(known)
    logits = network.detector(vectors, torch.from_numpy(spans))
    return cross_entropy(logits, torch.from_numpy(targets), torch.from_numpy(known), reduction="sum")


def _detection_targets(text: Text, spans: Array) -> tuple[Array, Array]:
    """Which spans are mentions in each scope, and where the text's corpus can tell."""
    tags, mentions = text.parse.tags, set(mentions_of(text.chains))
    ends = [(first, last + 1) for first, last in spans[:, :2].tolist()]
    marked = np.array([span in mentions for span in ends])
    has_marked_head = np.isin(spans[:, 2], spans[marked, 2])
    targets, known = np.zeros((2, len(spans), len(SCOPES)), dtype=np.float32)
    if text.scope == "all":
        targets[:, ALL], known[:, ALL] = marked, 1
        return targets, known
    targets[:, CHARACTERS], known[:, CHARACTERS] = marked, 1
    # Characters are among "all" too, where a possessor takes in its 's.
    possessors = {Span(start, end + (tags[end : end + 1] == ("POS",))) for start, end in mentions}
    targets[:, ALL] = [span in possessors for span in ends]
    may_refer = np.array([tag.startswith(REFERRING_TAGS) for tag in tags])
    known[:, ALL] = has_marked_head | (targets[:, ALL] > 0) | ~may_refer[spans[:, 2]]
    return targets, known


def linking_loss(
    network: Network,
    vectors: Tensor,
    table: MentionTable,
    anaphors: Array,
    candidates: Array,
    labels: Array,
    lesson: Lesson | None,
) -> Tensor:
    """The marginal likelihood of the right antecedents, and each pair's own verdict."""
    if not len(anaphors):
        return torch.zeros(())
    words, inputs = linker_inputs(table, anaphors, candidates)
    # A speaker or a mention's end may lie in the next passage.
    read = np.where(words < len(vectors), words, words[:, :1])
    gathered = torch.nn.functional.embedding(torch.from_numpy(read), vectors)
    pointing, together = network.linker(gathered, **tensors(inputs)).unbind(2)
    real = torch.from_numpy(candidates != NONE)
    right = real & torch.from_numpy(labels[candidates] == labels[anaphors, None])
    logits = torch.cat([torch.zeros(len(anaphors), 1), pointing.masked_fill(~real, -1e4)], dim=1)
    allowed = torch.cat([~right.any(1, keepdim=True), right], dim=1)
    marginal = logits.logsumexp(1) - logits.masked_fill(~allowed, -1e4).logsumexp(1)
    if lesson:
        scores = np.where(real.numpy(), lesson.teacher.run_linker(lesson.vectors, words, inputs), -np.inf)
        taught = torch.from_numpy(np.column_stack(pointer_probabilities(scores)))
        marginal = marginal.lerp(-(taught * logits.log_softmax(1)).sum(1).float(), lesson.trust)
    verdicts = cross_entropy(together, right.float(), real.float(), reduction="sum")
    return marginal.sum() + SAME_CHAIN_WEIGHT * verdicts
