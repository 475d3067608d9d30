"""The verdict, scores and checks of a ladder of outliners."""

from functools import partial

import numpy as np
import polars as pl

from ...core import plots, splits
from ...core.dataset import Floats
from ...core.errors import InputError, listed
from ...core.result import Check, Grid, Result, Section
from ...core.scores import Score, figure
from ..ordering.protocol import CHOSEN, Evidence
from ..ordering.summary import subgroups
from ..ratios import is_clear, lead, measure
from .measures import DICE, METRICS, count, of_classes
from .models import Outliner, enlarge, shrink
from .overlays import overlays
from .palette import Palette, written
from .settings import Settings

CHECKS = [
    "split-disjoint",
    "beats-baseline",
    "every-class-outlined",
    "detail-kept",
    "subgroup-gaps",
]
FEW = 5  # pictures; a class in fewer cannot be judged
KEPT = 0.85  # the Dice that a true mask must keep at the size that the models see
PROBE = 200  # masks to measure that on


def summarise(evidence: Evidence, settings: Settings, notes: list[str], read: int) -> Result:
    """Score each rung, class by class."""
    chosen, model = evidence.final.chosen, evidence.final.model(CHOSEN)
    palette, resampler = model.palette, evidence.resampler
    terms = {name: np.concatenate(folds) for name, folds in evidence.scores.items()}
    tested_on = splits.describe(settings.split).replace("rows", "pictures", 1)
    if not terms[CHOSEN][:, 1].any():
        raise InputError(f"Nothing is outlined in the test masks ({tested_on}). Change `split`.")
    metrics = [*METRICS, *of_classes(palette.names)]
    scores = {
        name: {metric.name: measure(resampler, metric, found) for metric in metrics}
        for name, found in terms.items()
    }
    own = scores.pop(CHOSEN)
    by_class = {metric.label: own[metric.name] for metric in of_classes(palette.names)}
    gain = lead(resampler, DICE, terms[CHOSEN], terms["guess"])
    opening = "beats" if is_clear(gain) else "is not clearly better than"
    versus, network_gain = _network_against_pixels(evidence, terms)
    verdict = [
        f"The model {opening} a trivial guess: Dice {own['dice']}, where drawing the average mask "
        f"on every picture gives {figure(scores['guess']['dice'].value)}.",
        "Dice is the overlap with the true outline, from 0 to 1. It is "
        f"{listed(f'{score} for class {name}' for name, score in by_class.items())}. "
        f"Class {palette.names[0]} is taken as the background, and not scored.",
        *versus,
        f"The score comes from {len(evidence.tested):,} {tested_on}, each at its own size.",
        f"What ships is {chosen.about}.",
        *notes,
        *_smearing(palette),
    ]
    by_group, gaps = subgroups(evidence, DICE, lambda _, found: found, own["dice"])
    present = (terms[CHOSEN][:, 1] > 0).sum(axis=0)
    return Result(
        model=model,
        verdict=verdict,
        metrics=own | network_gain,
        headline=DICE.name,
        baselines=scores,
        sections=[
            _ladder(evidence, scores | {CHOSEN: own}),
            _classes(palette, scores | {CHOSEN: own}, present),
            overlays(evidence, terms[CHOSEN]),
            by_group,
        ],
        checks=[
            Check.of("beats-baseline", is_clear(gain), f"It leads the average mask by {gain}."),
            _every_class(by_class, present, settings.min_dice),
            _detail(model, evidence.data.table[model.target]),
            gaps,
        ],
        facts={
            "shipped": chosen.name,
            "tested_on": tested_on,
            "rows_read": read,
            "rows_used": len(evidence.data),
            "rows_tested": len(evidence.tested),
            "classes": list(palette.names),
            "mask_values": list(map(written, palette.values)),
            "side": model.side,
        },
        trials=evidence.trials,
    )


def _network_against_pixels(
    evidence: Evidence, terms: dict[str, Floats]
) -> tuple[list[str], dict[str, Score]]:
    if "unet" not in terms:
        return [], {}
    gain = lead(evidence.resampler, DICE, terms["unet"], terms["pixels"])
    outcome = "beats" if is_clear(gain) else "does not clearly beat"
    outcome = "loses to" if (gain.high or 0) < 0 else outcome
    return [f"The U-Net {outcome} judging pixel by pixel: its lead is {gain}."], {"unet_gain": gain}


def _smearing(palette: Palette) -> list[str]:
    values = listed(map(written, sorted([*palette.values, *palette.ignored])), 20)
    return [
        "The masks are smeared, as by JPEG or smooth resizing, so each pixel was read as the "
        f"nearest of {values}. If that misses a class, export the masks again as PNG."
    ] * palette.smeared


def _ladder(evidence: Evidence, scores: dict[str, dict[str, Score]]) -> Section:
    rungs = "; ".join(f"{rung.name}: {rung.about}" for rung in evidence.final.rungs)
    caption = f'{rungs}.\nThe reported score is "{CHOSEN}": the rung that each fold picked unaided.'
    headlines = {name: found[DICE.name] for name, found in scores.items()}
    meanings = [[m.label, scores[CHOSEN][m.name], m.meaning] for m in METRICS]
    plot = plots.intervals(caption, headlines, "Dice, 95% interval", CHOSEN)
    return Section("How good is it?", [plot, Grid(["Measure", "Value", "Meaning"], meanings)])


def _classes(palette: Palette, scores: dict[str, dict[str, Score]], present: Floats) -> Section:
    rungs = [name for name in scores if name != CHOSEN]
    rows = [
        [
            m.label,
            pictures,
            scores[CHOSEN][m.name],
            *(figure(scores[r][m.name].value) for r in rungs),
        ]
        for m, pictures in zip(of_classes(palette.names), present, strict=True)
    ]
    about = "A class goes by its value in the masks, until `names` in spec.yaml gives it a name."
    return Section("Each class", [about, Grid(["Class", "Pictures", "Dice", *rungs], rows)])


def _every_class(scores: dict[str, Score], present: Floats, least: float) -> Check:
    faults = [
        f"class {name} is in only {pictures} tested pictures"
        if pictures < FEW
        else f"class {name} scores {s}"
        for (name, s), pictures in zip(scores.items(), present, strict=True)
        if pictures < FEW or s.value < least
    ]
    found = listed(faults, 4) or "all do"
    evidence = f"Each class should reach Dice {least:g}, over {FEW} pictures or more: {found}."
    return Check.of("every-class-outlined", not faults, evidence)


def _detail(model: Outliner, masks: pl.Series) -> Check:
    """Shrink true masks to the size that the models see and back, and measure what is left."""
    classes = len(model.palette.values)
    layers = partial(np.equal.outer, np.arange(classes))
    terms = []
    for truth in map(model.palette.read, masks.gather_every(len(masks) // PROBE + 1)):
        small = layers(shrink(truth, model.side)).astype(np.float32)
        terms.append(count(truth, enlarge(small, (truth.shape[1], truth.shape[0])), classes))
    kept = {m.label: m(np.array(terms), np.array(terms)) for m in of_classes(model.palette.names)}
    name = min(kept, key=lambda name: np.nan_to_num(kept[name], nan=1))
    passed = not kept[name] < KEPT
    evidence = (
        f"The models see {model.side} x {model.side} pixels. At that size, true masks keep Dice "
        f"{figure(kept[name])} for class {name}, which loses most."
    )
    fix = "" if passed else " Raise `side` under `inputs` in spec.yaml, or cut the pictures up."
    return Check.of("detail-kept", passed, evidence + fix)
