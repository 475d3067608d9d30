"""A pretrained language model, fine-tuned to give each word its tag."""

import copy
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, Self

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.tokens import words_of
from advisor_runtime.nn import loop, pretrained
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, notice

from .base import Tagger, at_most
from .subwords import BUNDLE, Pieces
from .viterbi import best_paths, step_costs

DEFAULT = "distilbert/distilroberta-base"
TUNED_SHARE = 0.5
# Its examples are bundles of pieces, so long sentences and short ones cost the same.
SCHEDULE = loop.Schedule(examples=100_000 / BUNDLE, epochs=(1, 8), batch=2, rate=2e-4)
REFIT = replace(SCHEDULE, examples=30_000 / BUNDLE, epochs=(1, 2), rate=1e-4)
MOST_WORDS = 80_000  # in one epoch; `effort` multiplies this too
STOPPING_WORDS = 3_000
HEAD_PACE = 4  # the head starts from nothing, so it must learn faster than the layers below
# Half precision trains twice as fast where the hardware has it, and far slower where not.
HALF = loop.DEVICE.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Network(nn.Module):
    """Pieces in; for each word, the average of what its pieces say about each tag."""

    def __init__(self, model: Any, shares: Floats) -> None:
        super().__init__()
        self.model, width = pretrained.for_tuning(model, TUNED_SHARE), model.config.hidden_size
        self.scale = nn.BatchNorm1d(width, affine=False, momentum=0.03)
        self.weights = nn.Parameter(torch.zeros(width, len(shares)))
        self.bias = nn.Parameter(torch.tensor(np.log(shares), dtype=torch.float32))

    def forward(self, pieces: Pieces, windows: Ints) -> tuple[Ints, Tensor]:
        ids, words = pieces.grid(windows)
        self.model.eval()  # dropout would add a quarter to the time of so short a training
        with torch.autocast("cpu", torch.bfloat16, enabled=HALF and self.training):
            mask = loop.tensor(ids >= 0).long()
            states = self.model(input_ids=loop.tensor(ids.clip(0)), attention_mask=mask)[0]
        states = self.scale(states[mask.bool()].float())
        votes = nn.functional.dropout(states, 0.1, self.training) @ self.weights * HEAD_PACE
        tagged = np.unique(words[words >= 0])
        members = tagged[:, None] == words[ids >= 0]
        return tagged, loop.tensor(members / members.sum(axis=1)[:, None]) @ votes + self.bias

    def copy(self) -> Self:
        """Another that can learn on its own, and shares the layers that cannot."""
        return copy.deepcopy(self, {id(p): p for p in self.parameters() if not p.requires_grad})


@dataclass(frozen=True)
class Encoder(Tagger):
    """The network, with all that it needs to tag words where there is no connection."""

    NAME = "encoder"
    ABOUT = "a fine-tuned pretrained language model"

    net: Network
    tokenizer: Any
    tags: list[str]
    costs: Floats | None  # of one tag after another
    skipped: int = 0

    @classmethod
    def fit(cls, train: Data, held_out: Data, settings: Any) -> Self:
        model, tokenizer = backbone(train, settings)
        words = words_of(train.table, settings.target[0])
        tags, counts = words["tag"].value_counts().sort("tag")
        net = Network(model, counts.to_numpy() / len(words))
        start = cls(net, tokenizer, tags.to_list(), step_costs(words, tags.to_list()))
        return start._taught(train, held_out, settings, SCHEDULE)

    def refit(self, everything: Data, settings: Any) -> Self:
        """Go on from where training stopped, which costs far less than starting again."""
        words = words_of(everything.table, settings.target[0])
        new = sorted(set(words["tag"].unique()) - set(self.tags))
        net, tags = self.net.copy(), [*self.tags, *new]
        net.weights = nn.Parameter(nn.functional.pad(net.weights, (0, len(new))))
        rare = -float(np.log(len(words)))
        net.bias = nn.Parameter(nn.functional.pad(net.bias, (0, len(new)), value=rare))
        start = replace(self, net=net, tags=tags, costs=step_costs(words, tags))
        return start._taught(everything, everything.take(np.arange(0)), settings, REFIT)

    def _taught(self, train: Data, held_out: Data, settings: Any, schedule: loop.Schedule) -> Self:
        run = loop.Run.on(self.NAME, train, settings)
        used = at_most(train, MOST_WORDS * (run.effort or 1), settings.seed)
        tables = [used.table, at_most(held_out, STOPPING_WORDS, settings.seed).table]
        sides = [words_of(table, settings.target[0]) for table in tables if len(table)]
        bundles = [bundle for words in sides for bundle in self._bundles(words)]
        learning = np.array([bundle[0] is bundles[0][0] for bundle in bundles])

        def loss(net: Network, at: Ints) -> Tensor:
            return torch.stack([_loss(net, *bundles[i]) for i in at]).mean()

        rows = np.flatnonzero(learning), np.flatnonzero(~learning)
        fitted = loop.fit(lambda: self.net, loss, *rows, schedule, run)
        return replace(self, net=fitted.net, skipped=len(train) - len(used))

    def _bundles(self, words: pl.DataFrame) -> list[tuple[Pieces, Ints, Ints]]:
        codes = words["tag"].replace_strict(self.tags, range(len(self.tags)), default=-1)
        pieces, answers = self._pieces(words), codes.cast(pl.Int64).to_numpy()
        return [(pieces, windows, answers) for windows in pieces.bundles()]

    def _pieces(self, words: pl.DataFrame) -> Pieces:
        positions = getattr(self.net.model.config, "max_position_embeddings", 512)
        return Pieces.of(words, self.tokenizer, min(positions - 2, self.tokenizer.model_max_length))

    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        pieces, order, shown = self._pieces(words), [], monotonic()
        bundles = pieces.bundles(4 * BUNDLE)

        def step(net: Network, at: Ints) -> Tensor:
            nonlocal shown
            tagged, logits = net(pieces, bundles[at[0]])
            order.append(tagged)
            if monotonic() - shown > 4 * loop.EVERY:
                notice(f"  encoder: {sum(map(len, order)):,} of {len(words):,} words tagged")
                shown = monotonic()
            return torch.log_softmax(logits, dim=1)

        logs = loop.apply(self.net, step, len(bundles), 1)[np.argsort(np.concatenate(order))]
        sentence = words["sentence"].cast(pl.Int64).to_numpy()
        best = logs.argmax(axis=1) if self.costs is None else best_paths(logs, sentence, self.costs)
        chances = np.exp(logs[np.arange(len(logs)), best], dtype=float)
        return pl.DataFrame({"prediction": pl.Series(self.tags)[best], "score": chances})


def _loss(net: Network, pieces: Pieces, windows: Ints, answers: Ints) -> Tensor:
    """Summed, so that a word counts the same in a sparse bundle as in a full one."""
    tagged, logits = net(pieces, windows)
    truth = loop.tensor(answers[tagged])
    return nn.functional.cross_entropy(logits, truth, ignore_index=-1, reduction="sum") / BUNDLE


def backbone(data: Data, settings: Any) -> tuple[Any, Any]:
    """The pretrained model and its tokenizer."""
    source = pretrained.source_of(settings.inputs.backbone or DEFAULT, data.root)
    model = pretrained.load(source)
    if model.main_input_name != "input_ids":
        raise InputError(f'"{source}" is not a model for text. Try {DEFAULT} as `backbone`.')
    model = model.get_encoder() if model.config.is_encoder_decoder else model
    return model, pretrained.tokenizer(source)
