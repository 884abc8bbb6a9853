"""Fine-tuning, an epoch at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import safetensors.torch
import torch
from tokenizers import Tokenizer
from torch import Tensor

from corefviz.atomic import write_atomically
from corefviz.scorers.neural.words import WINDOW
from corefviz.training.neural.losses import passage_losses
from corefviz.training.neural.network import Design, Network
from corefviz.training.neural.texts import Text

TEXTS_AT_ONCE = 12  # their passages alternate, so that successive steps differ
WARM_UP_STEPS = 30
WORDS_A_WINDOW = 0.82 * WINDOW  # about, since windows are cut short and some words are several pieces
LAYERS = ("encoder.lower.", "encoder.upper.")


def load_tokenizer(design: Design) -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(design.pretrained)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


class Trainer:
    def __init__(self, design: Design) -> None:
        torch.manual_seed(0)
        self.tokenizer = load_tokenizer(design)
        self.network = Network(design).train()
        learning = {name: p for name, p in self.network.named_parameters() if p.requires_grad}
        self.parameters = list(learning.values())
        groups = [
            {"params": [p for name, p in learning.items() if name.startswith(LAYERS) == inside], "peak": peak}
            for inside, peak in ((True, design.encoder_rate), (False, design.head_rate))
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)

    def epoch(
        self, texts: Sequence[Text], rates: tuple[float, float], seed: int
    ) -> Iterator[tuple[float, Tensor]]:
        """Yields each step's share done and losses. The rate moves between two shares of its peak."""
        torch.manual_seed(seed)
        random = Random(seed)
        waiting = random.sample(texts, len(texts))
        words_a_step = WORDS_A_WINDOW * self.network.design.windows_a_step
        steps = sum(-(-len(text.story.words) // words_a_step) for text in texts)
        for step, losses in enumerate(self._interleaved(waiting, random)):
            share = min(step / steps, 1.0)
            warmth = min((step + 1) / WARM_UP_STEPS, 1.0)
            for group in self.optimiser.param_groups:
                group["lr"] = group["peak"] * warmth * (rates[0] + share * (rates[1] - rates[0]))
            (losses.sum() / 100).backward()
            torch.nn.utils.clip_grad_norm_(self.parameters, 2.0)
            self.optimiser.step()
            self.optimiser.zero_grad()
            yield share, losses.detach()

    def save(self, path: Path, epochs_done: int) -> None:
        tensors = {f"network/{name}": tensor for name, tensor in self.network.state_dict().items()}
        for parameter, state in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{parameter}/{name}": tensor for name, tensor in state.items()}
        write_atomically(path, safetensors.torch.save(tensors | {"run/epochs": torch.tensor(epochs_done)}))

    def resume(self, path: Path) -> int:
        """Returns the number of epochs done."""
        parts: dict[str, dict[str, Tensor]] = {}
        for key, tensor in safetensors.torch.load(path.read_bytes()).items():
            part, name = key.split("/")
            parts.setdefault(part, {})[name] = tensor
        self.network.load_state_dict(parts["network"])
        moments = {int(part): state for part, state in parts.items() if part.isdigit()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
        return int(parts["run"]["epochs"])

    def _interleaved(self, waiting: list[Text], random: Random) -> Iterator[Tensor]:
        reading: list[Iterator[Tensor]] = []
        while waiting or reading:
            while waiting and len(reading) < TEXTS_AT_ONCE:
                reading.append(passage_losses(self.network, self.tokenizer, waiting.pop(), random))
            passages = random.choice(reading)
            if (losses := next(passages, None)) is None:
                reading.remove(passages)
            else:
                yield losses
