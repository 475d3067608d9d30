"""The diagnostics of a segmenter: each class's score, and the detail that shrinking loses."""

from functools import partial

import numpy as np

from advisor_runtime.metrics.metric import Score, figure
from advisor_runtime.model_selection import performance
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.reporting.result import Check, Evidence, Grid, Section
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.errors import listed

from .metrics import count, of_classes
from .palette import written
from .segmenter import MaskPredictor, enlarge, shrink
from .task import Segmentation

FEW = 5  # pictures; a class in fewer cannot be judged
PROBE = 200  # masks to measure the loss of detail on
CV = CrossValidation[Segmentation]


def by_class(cv: CV) -> Evidence:
    """Each candidate's Dice for each class, and whether the model reaches `min_dice` in all."""
    palette, present = cv.task.palette, (cv.predictions()[:, 1] > 0).sum(axis=0)
    classes = of_classes(palette.names)
    scores = {metric.label: cv.score(metric) for metric in classes}
    baselines = {name: cv.scores([*cv.task.metrics, *classes], name) for name in cv.names}
    rows = [
        [m.label, pictures, cv.score(m), *(figure(s[m.name].value) for s in baselines.values())]
        for m, pictures in zip(classes, present, strict=True)
    ]
    about = "A class goes by its value in the masks, until `names` in spec.yaml gives it a name."
    table = Grid(["Class", "Pictures", "Dice", *baselines], rows)
    sentence = (
        "Dice is the overlap with the true outline, from 0 to 1, at each picture's own size. "
        f"It is {listed(f'{score} for class {name}' for name, score in scores.items())}. "
        f"Class {palette.names[0]} is taken as the background, and not scored."
    )
    return Evidence(
        verdict=[sentence],
        metrics=cv.scores(classes),
        baselines=baselines,
        sections=[Section("Each class", [about, table])],
        checks=[_every_class(scores, present, cv.task.settings.min_dice)],
        facts={"classes": list(palette.names), "mask_values": list(map(written, palette.values))},
    )


def _every_class(scores: dict[str, Score], present: Ints, least: float) -> Check:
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


def detail_kept(cv: CV, min_dice: float = 0.85) -> Evidence:
    """Shrink true masks to the size that the models see and back, and measure what is left."""
    assert isinstance(cv.model, MaskPredictor)
    palette, side, masks = cv.task.palette, cv.model.side, cv.task.data.table[cv.task.target]
    classes = len(palette.values)
    layers = partial(np.equal.outer, np.arange(classes))
    terms = []
    for truth in map(palette.read, masks.gather_every(len(masks) // PROBE + 1)):
        small = layers(shrink(truth, side)).astype(np.float32)
        terms.append(count(truth, enlarge(small, (truth.shape[1], truth.shape[0])), classes))
    kept = {m.label: m(np.array(terms), np.array(terms)) for m in of_classes(palette.names)}
    name = min(kept, key=lambda name: np.nan_to_num(kept[name], nan=1))
    passed = not kept[name] < min_dice
    evidence = (
        f"The models see {side} x {side} pixels. At that size, true masks keep Dice "
        f"{figure(kept[name])} for class {name}, which loses most."
    )
    fix = "" if passed else " Raise `side` under `inputs` in spec.yaml, or cut the pictures up."
    return Evidence(checks=[Check.of("detail-kept", passed, evidence + fix)], facts={"side": side})


def scope(cv: CV) -> Evidence:
    """Which pictures the score holds for, how their masks were read, and what ships."""
    palette, notes = cv.task.palette, list(cv.task.notes)
    if palette.smeared:
        values = listed(map(written, sorted([*palette.values, *palette.ignored])), 20)
        notes.append(
            "The masks are smeared, as by JPEG or smooth resizing, so each pixel was read as the "
            f"nearest of {values}. If that misses a class, export the masks again as PNG."
        )
    usual = performance.scope(cv, cv.task.tested_on, "refit on all pictures")
    return Evidence(
        verdict=[*notes, *usual.verdict], facts=usual.facts | {"rows_read": cv.task.read}
    )
