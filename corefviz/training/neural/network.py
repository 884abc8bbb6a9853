"""The three networks: an encoder of words, a detector of mentions and a linker of pairs."""

from typing import NamedTuple

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from torch.nn.functional import gelu, relu
from transformers import AutoModel

from corefviz.scorers.neural.pairs import PAIR_OFFSETS, TRAIT_OFFSETS
from corefviz.scorers.neural.spans import SCOPES, SHAPES, WIDEST
from corefviz.scorers.neural.words import GRAMMAR_BUCKETS, WIDTH

HIDDEN = 128
DROPOUT = 0.2
# It pays only where the processor has it; elsewhere it is emulated.
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


class Design(NamedTuple):
    pretrained: str
    layers: int
    """How many of its layers are kept, from the first."""
    lower: int
    """How many of those come before the words' grammar is added."""
    encoder_rate: float
    head_rate: float
    windows_a_step: int
    dropout: float = 0.0
    adapter_rank: int = 0
    """If there is one, only low-rank adapters in the upper layers learn, which is quicker."""


STUDENT = Design("sentence-transformers/all-MiniLM-L12-v2", 12, 4, 1.5e-4, 1e-3, 2)
TEACHER = Design("FacebookAI/roberta-large", 20, 6, 3e-4, 4e-4, 1, dropout=0.1, adapter_rank=16)


def _zero_embedding(rows: int, width: int) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.zeros(rows, width), freeze=False)


class Encoder(nn.Module):  # type: ignore[misc]
    def __init__(self, design: Design) -> None:
        super().__init__()
        # In bfloat16 on a CPU, plain attention is three times as fast as PyTorch's fused kernel.
        bert = AutoModel.from_pretrained(
            design.pretrained,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=design.dropout,
        )
        width = bert.config.hidden_size
        self.embeddings = bert.embeddings.requires_grad_(False)
        self.lower = bert.encoder.layer[: design.lower]
        self.upper = bert.encoder.layer[design.lower : design.layers]
        if rank := design.adapter_rank:
            for module in bert.requires_grad_(False).modules():
                if HAS_BFLOAT16 and isinstance(module, nn.Linear):
                    module.bfloat16()  # or every step would convert it again
            adapters = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=["query", "value", "dense"])
            inject_adapter_in_model(adapters, self.upper)
            for parameter in filter(lambda each: each.requires_grad, self.upper.parameters()):
                parameter.data = parameter.data.float()
        self.grammar_in = _zero_embedding(GRAMMAR_BUCKETS, width)
        self.narrow = nn.Identity() if width == WIDTH else nn.Linear(width, WIDTH)
        self.grammar_out = _zero_embedding(GRAMMAR_BUCKETS, WIDTH)

    def forward(self, ids: Tensor, grammar: Tensor, firsts: Tensor) -> Tensor:
        """One window's pieces into a vector for each word."""
        return self.narrow(self.read(ids, grammar)[firsts]) + self.grammar_out(grammar[firsts]).sum(1)

    def read(self, ids: Tensor, grammar: Tensor) -> Tensor:
        pieces = ids[None]
        states = self.embeddings(pieces, token_type_ids=torch.zeros_like(pieces))
        with torch.autocast("cpu", enabled=HAS_BFLOAT16 and not torch.jit.is_tracing()):
            for layer in self.lower:
                states = layer(states)
            states = states + self.grammar_in(grammar).sum(1)
            for layer in self.upper:
                states = layer(states)
        return states[0]


class Detector(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.places = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, 3 * HIDDEN))
        self.width = _zero_embedding(WIDEST, HIDDEN)
        self.shape = _zero_embedding(SHAPES, HIDDEN)
        self.output = nn.Linear(HIDDEN, len(SCOPES))
        nn.init.constant_(self.output.bias, -4.0)  # few spans are mentions

    def forward(self, vectors: Tensor, spans: Tensor) -> Tensor:
        """Each span's logit of being a mention, in each scope."""
        as_first, as_last, as_head = self.places(vectors).split(HIDDEN, dim=1)
        first, last, head, shape = spans.unbind(1)
        hidden = (
            as_first.index_select(0, first) + as_last.index_select(0, last) + as_head.index_select(0, head)
        )
        return self.output(relu(hidden + self.width(last - first) + self.shape(shape)))


class Linker(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(DROPOUT)
        self.words = nn.Linear(4 * WIDTH, WIDTH)
        self.traits = nn.Linear(int(TRAIT_OFFSETS[-1]), WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.as_anaphor = nn.Linear(WIDTH, 2 * HIDDEN)
        self.as_antecedent = nn.Linear(WIDTH, 2 * HIDDEN)
        self.likeness = nn.Linear(HIDDEN, HIDDEN)
        self.pairs = nn.Linear(int(PAIR_OFFSETS[-1]), HIDDEN)
        nn.init.normal_(self.pairs.weight, std=0.15)
        self.output = nn.Sequential(
            nn.ReLU(), nn.Linear(HIDDEN, HIDDEN // 2), nn.ReLU(), nn.Linear(HIDDEN // 2, 2)
        )
        self.new = nn.Linear(WIDTH, 1)

    def forward(
        self, vectors: Tensor, traits: Tensor, anaphors: Tensor, antecedents: Tensor, pairs: Tensor
    ) -> Tensor:
        """Two logits a pair: of being the pointer, where "new" has 0, and of being in one chain."""
        mentions = self.words(self.dropout(vectors.flatten(1))) + self.traits(traits)
        mentions = self.dropout(self.norm(gelu(mentions)))
        anaphor, query = self.as_anaphor(mentions[anaphors])[:, None].split(HIDDEN, dim=2)
        antecedent, key = nn.functional.embedding(antecedents, self.as_antecedent(mentions)).split(
            HIDDEN, dim=2
        )
        product = query * key
        logits = self.output(anaphor + antecedent + self.likeness(product) + self.pairs(pairs))
        logits = logits + product.sum(2, keepdim=True) / HIDDEN**0.5
        return torch.stack([logits[..., 0] - self.new(mentions[anaphors]), logits[..., 1]], dim=2)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        self.encoder, self.detector, self.linker = Encoder(design), Detector(), Linker()
