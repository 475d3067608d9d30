"""The verdict, scores and checks of a ladder of outliners."""

from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting.result import Check, Grid, Result, Section
from advisor_runtime.tasks.structured import summary
from advisor_runtime.tasks.structured.protocol import Evidence
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

from .metrics import DICE, METRICS, count, of_classes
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
    model, terms = evidence.final.model(CHOSEN), evidence.terms()
    palette, present = model.palette, (terms[:, 1] > 0).sum(axis=0)
    tested_on = splits.describe(settings.split).replace("rows", "pictures", 1)
    if not present.any():
        raise InputError(f"Nothing is outlined in the test masks ({tested_on}). Change `split`.")
    classes = of_classes(palette.names)
    scores = {
        rung: {metric.name: evidence.score(metric, name=rung) for metric in [*METRICS, *classes]}
        for rung in evidence.given
    }
    by_class = {metric.label: scores[CHOSEN][metric.name] for metric in classes}
    versus, network_gain = _network_against_pixels(evidence)
    own = Result(
        model=model,
        verdict=[
            "Dice is the overlap with the true outline, from 0 to 1, at each picture's own size. "
            f"It is {listed(f'{score} for class {name}' for name, score in by_class.items())}. "
            f"Class {palette.names[0]} is taken as the background, and not scored.",
            *versus,
            *notes,
            *_smearing(palette),
        ],
        metrics=scores[CHOSEN] | network_gain,
        headline=DICE.name,
        baselines=scores,
        sections=[_classes(palette, scores, present), overlays(evidence, terms)],
        checks=[
            _every_class(by_class, present, settings.min_dice),
            _detail(model, evidence.data.table[model.target]),
        ],
        facts={
            "rows_read": read,
            "rows_used": len(evidence.data),
            "rows_tested": len(evidence.tested),
            "classes": list(palette.names),
            "mask_values": list(map(written, palette.values)),
            "side": model.side,
        },
    )
    words = summary.Wording(tested_on, "drawing the average mask on every picture")
    return summary.summarise(evidence, {m: scores[CHOSEN][m.name] for m in METRICS}, own, words)


def _network_against_pixels(evidence: Evidence) -> tuple[list[str], dict[str, Score]]:
    if "unet" not in evidence.given:
        return [], {}
    rivals = {"unet": "The U-Net", "pixels": "judging pixel by pixel"}
    says, gain = summary.contest(evidence, DICE, rivals)
    return [says + summary.BRIEFLY * evidence.data.smoke_test], {"unet_gain": gain}


def _smearing(palette: Palette) -> list[str]:
    values = listed(map(written, sorted([*palette.values, *palette.ignored])), 20)
    return [
        "The masks are smeared, as by JPEG or smooth resizing, so each pixel was read as the "
        f"nearest of {values}. If that misses a class, export the masks again as PNG."
    ] * palette.smeared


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
