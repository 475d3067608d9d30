"""Token classification by a fine-tuned pretrained language model."""

import copy
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any, Self

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data
from advisor_runtime.features import pretrained
from advisor_runtime.features.provenance import Origin
from advisor_runtime.nn import loop
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError, notice

from . import tagger, task
from .subwords import BUNDLE, Pieces
from .tagger import Tagger, TrainingSentences, at_most
from .viterbi import best_paths, step_costs

DEFAULT = "distilbert/distilroberta-base"
STOPPING_WORDS = 3_000
# Half precision trains twice as fast where the hardware has it, and far slower where not.
HALF = loop.DEVICE.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
# From the pretrained model and each tag's share of the words. The network takes `input_ids` and
# `attention_mask`, and gives a row of logits for each piece that is not padding.
MakeNetwork = Callable[[Any, Floats], nn.Module]


class Settings(loop.Options, tagger.Settings):
    """`inputs.backbone` names the pretrained model."""


class FineTunedTagger(Tagger):
    """A word's logits are the mean over its pieces. Viterbi decoding keeps spans well formed.

    A schedule's examples are bundles of pieces, so long sentences and short ones cost the same.
    `max_words` bounds one epoch, and `effort` multiplies it.
    """

    def __init__(
        self,
        network: MakeNetwork,
        schedule: loop.Schedule,
        refit_schedule: loop.Schedule,
        max_words: int = 80_000,
    ) -> None:
        self.network, self.max_words = network, max_words
        self.schedule, self.refit_schedule = schedule, refit_schedule

    def fit(self, training: TrainingSentences) -> Self:
        self._build(training, [])
        return self._train(training, self.schedule)

    def refit(self, training: TrainingSentences) -> Self:
        """Go on from where training stopped, which costs far less than starting again."""
        again = copy.copy(self)
        again._build(training, self.tags_)
        start = again.net_.state_dict()
        frozen = {name for name, p in self.net_.named_parameters() if not p.requires_grad}
        for name, learned in self.net_.state_dict().items():
            if name not in frozen:  # a tag that is new makes the head larger
                start[name][tuple(map(slice, learned.shape))] = learned
        return again._train(training, self.refit_schedule)

    def _build(self, training: TrainingSentences, known: list[str]) -> None:
        model, self.tokenizer_ = backbone(training.train, training.settings)
        positions = model.config.to_dict().get("max_position_embeddings", 512)
        self.max_pieces_ = min(positions - 2, self.tokenizer_.model_max_length)
        words = training.words()
        counts = dict(words["tag"].value_counts().iter_rows())
        self.tags_: list[str] = [*known, *sorted(counts.keys() - set(known))]
        self.costs_ = step_costs(words, self.tags_)
        shares = np.array([counts.get(tag, 1) for tag in self.tags_]) / len(words)
        with loop.turn(training.settings.seed):
            self.net_ = self.network(model, shares)

    def _train(self, training: TrainingSentences, schedule: loop.Schedule) -> Self:
        run = loop.Run.on(training.name, training.train, training.settings)
        used = at_most(training.train, self.max_words * (run.effort or 1), run.seed)
        stopping = at_most(training.validation, STOPPING_WORDS, run.seed)
        bundles = self._bundles(training.words(used))
        learning = len(bundles)
        if len(stopping):
            bundles += self._bundles(training.words(stopping))

        def loss(net: nn.Module, at: Ints) -> Tensor:
            return torch.stack([_loss(net, *bundles[i]) for i in at]).mean()

        rows = np.arange(learning), np.arange(learning, len(bundles))
        self.net_ = loop.fit(lambda: self.net_, loss, *rows, schedule, run).net
        self.skipped_ = len(training.train) - len(used)
        return self

    def _bundles(self, words: pl.DataFrame) -> list[tuple[Pieces, Ints, Ints]]:
        codes = words["tag"].replace_strict(self.tags_, range(len(self.tags_)), default=-1)
        pieces, answers = self._pieces(words), codes.cast(pl.Int64).to_numpy()
        return [(pieces, windows, answers) for windows in pieces.bundles()]

    def _pieces(self, words: pl.DataFrame) -> Pieces:
        return Pieces.of(words, self.tokenizer_, self.max_pieces_)

    def tag(self, words: pl.DataFrame) -> pl.DataFrame:
        pieces, order, shown = self._pieces(words), [], monotonic()
        bundles = pieces.bundles(4 * BUNDLE)

        def step(net: nn.Module, at: Ints) -> Tensor:
            nonlocal shown
            tagged, logits = _word_logits(net, pieces, bundles[at[0]])
            order.append(tagged)
            if monotonic() - shown > 4 * loop.EVERY:
                notice(f"  {sum(map(len, order)):,} of {len(words):,} words tagged")
                shown = monotonic()
            return torch.log_softmax(logits, dim=1)

        logs = loop.apply(self.net_, step, len(bundles), 1)[np.argsort(np.concatenate(order))]
        sentence, costs = words["sentence"].cast(pl.Int64).to_numpy(), self.costs_
        best = logs.argmax(axis=1) if costs is None else best_paths(logs, sentence, costs)
        probabilities = np.exp(logs[np.arange(len(logs)), best], dtype=float)
        return pl.DataFrame({"prediction": pl.Series(self.tags_)[best], "score": probabilities})


def mixed_precision(training: bool) -> torch.autocast:
    """A context in which a network trains in bfloat16, if the processor is fast at that."""
    return torch.autocast("cpu", torch.bfloat16, enabled=HALF and training)


def _word_logits(net: nn.Module, pieces: Pieces, windows: Ints) -> tuple[Ints, Tensor]:
    """The words that some windows tag, and their logits."""
    ids, words = pieces.grid(windows)
    logits = net(loop.tensor(ids.clip(0)), loop.tensor(ids >= 0).long())
    tagged = np.unique(words[words >= 0])
    members = tagged[:, None] == words[ids >= 0]
    return tagged, loop.tensor(members / members.sum(axis=1)[:, None]) @ logits


def _loss(net: nn.Module, pieces: Pieces, windows: Ints, answers: Ints) -> Tensor:
    """Summed, so that a word counts the same in a sparse bundle as in a full one."""
    tagged, logits = _word_logits(net, pieces, windows)
    truth = loop.tensor(answers[tagged])
    return nn.functional.cross_entropy(logits, truth, ignore_index=-1, reduction="sum") / BUNDLE


def backbone(data: Data, settings: tagger.Settings) -> tuple[Any, Any]:
    """The pretrained model and its tokenizer."""
    source = pretrained.source_of(settings.inputs.backbone or DEFAULT, data.root)
    model = pretrained.load(source)
    if model.main_input_name != "input_ids":
        raise InputError(f'"{source}" is not a model for text. Try {DEFAULT} as `backbone`.')
    model = model.get_encoder() if model.config.is_encoder_decoder else model
    return model, pretrained.tokenizer(source)


def load_backbone(data: Data, settings: tagger.Settings) -> Evidence:
    """Load the pretrained model, and record which weights it has."""
    backbone(data, settings)
    name = settings.inputs.backbone or DEFAULT
    revision = pretrained.revision(pretrained.source_of(name, data.root))
    return Evidence(facts=dict(Origin(backbone=name, backbone_revision=revision)))


APPROACH = replace(task.APPROACH, settings=Settings)
