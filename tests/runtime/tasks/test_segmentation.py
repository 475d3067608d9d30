"""Segmentation: finding masks, reading their values, scoring outlines, and writing masks."""

import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import torch
from PIL import Image

from advisor_runtime.io import masks
from advisor_runtime.tasks.segmentation import metrics
from advisor_runtime.tasks.segmentation.palette import IGNORED, survey
from advisor_runtime.tasks.segmentation.settings import Settings
from advisor_runtime.utils.errors import InputError
from helpers import Generated, advisor, snapshot, write

pytestmark = pytest.mark.slow

SETTINGS = Settings(target=["mask"])
GREYS = np.uint8([0, 128, 255])
COLOURS = np.uint8([[0, 0, 0], [255, 0, 0], [0, 128, 255]])
STAINS = np.array([[230, 220, 200], [180, 130, 180], [70, 40, 130]])


def cell(seed, width=24, height=24):
    """The classes of a disc with a core."""
    centre = np.random.default_rng(seed).uniform(0.3, 0.7, (2, 1, 1))
    distance = np.linalg.norm(
        np.indices((height, width)) / [[[height]], [[width]]] - centre, axis=0
    )
    return np.uint8(distance < 0.3) + np.uint8(distance < 0.15)


def save(path, pixels, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    picture = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    picture.save(path, **options)
    return str(path)


def stained(classes, seed=0):
    return np.uint8(np.random.default_rng(seed).normal(STAINS[classes], 6).clip(0, 255))


def paint(count=20, values=GREYS, picture="images/{}.png", mask="masks/{}.png", shape=None):
    """A folder of pictures in several sizes."""
    for at in range(count):
        classes = shape(at) if shape else cell(at, 24 + at % 3 * 4)
        save(f"data/{picture.format(at)}", stained(classes, at))
        save(f"data/{mask.format(at)}", values[classes])


def new(data="data", network="none", **answers):
    advisor("new", "project", "--data", data, output="mask", network=network, **answers)
    project = Generated("project")
    return project.edit_setup(split=project.spec["setup"]["split"] | {"folds": 2})


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def indexed(classes, colours=COLOURS):
    mask = Image.fromarray(classes)
    mask.putpalette(colours.tobytes())
    return mask


@pytest.mark.parametrize(
    ("picture", "mask"),
    [
        ("images/{}.png", "masks/{}.png"),
        ("Images/a{}.JPG", "Ground Truth/A{}_mask.tif"),
        ("{}.jpg", "{}_mask.png"),
        ("images/{}.png", "images/{}-segmentation.png"),
        ("img/img{}.png", "gt/mask{}.gif"),
        ("train_images/{}.bmp", "train_masks/{}.bmp.png"),
        ("JPEGImages/{}.jpg", "SegmentationClass/{}.png"),
        ("case{}/scan.png", "case{}/scan_mask.png"),
        ("case{}/image.png", "case{}/mask.png"),
        ("images/label_{}.png", "annotations/drawn/label_{}.png"),
    ],
)
def test_masks_are_matched_by_name(picture, mask):
    paint(12, picture=picture, mask=mask)
    cells = masks.open_data(Path("data"), SETTINGS).whole()
    assert dict(cells["image", "mask"].rows()) == {
        picture.format(at): mask.format(at) for at in range(12)
    }


def test_subfolders_give_the_split_and_keep_namesakes_apart():
    paint(14, picture="train/images/{}.png", mask="train/masks/{}.png")
    for at in range(6):
        save(f"data/images/test/{at}.png", stained(cell(50 + at)))
        save(f"data/masks/test/{at}.png", GREYS[cell(50 + at)])
    results = new().train()
    assert results["facts"]["rows_tested"] == 6
    assert results["metrics"]["dice"]["value"] > 0.9


@pytest.mark.parametrize("given", ["data", "data/labels.csv"])
def test_a_table_beside_the_pictures_brings_its_columns(given):
    paint()
    rows = {"File": [f"{at}.png" for at in range(20)], "patient": [*"abcdefghij"] * 2}
    write("data/labels.csv", pl.DataFrame(rows))
    project = new(given, group="patient")
    results = project.train()
    assert "patient" in results["facts"]["tested_on"]
    assert statuses(results)["split-disjoint"] == "pass"
    project.run("predict", "data/labels.csv", "-o", "out.csv")
    assert pl.read_csv("out.csv").columns[:3] == ["File", "patient", "prediction"]


def test_a_table_may_name_both_and_must_say_which_is_the_mask():
    paint(picture="x/{}.png", mask="y/{}.png")
    paths = {name: [f"{name}/{at}.png" for at in range(20)] for name in "yx"}
    write("data/pairs.csv", pl.DataFrame(paths))
    assert "`target`" in advisor("new", "p", "--data", "data/pairs.csv", output="mask", code=2).said
    project = new("data/pairs.csv", target="Y")
    assert project.train()["features"] == ["x"]
    project.run("predict", "data/x/3.png", "-o", "out.csv")
    assert pl.read_csv("out.csv")["x"].to_list() == ["3.png"]


def test_a_listed_picture_never_borrows_the_mask_of_a_namesake():
    paint(3, picture="a/images/{}.png", mask="a/masks/{}.png")
    paint(3, picture="b/images/{}.png", mask="b/masks/{}.png")
    Path("data/a/masks/1.png").unlink()
    table = write("data/some.csv", "image\na/images/0.png\na/images/1.png\n")
    assert masks.open_data(table, SETTINGS).whole()["mask"].to_list() == ["a/masks/0.png", None]


def test_no_masks_and_two_masks_are_refused():
    paint(3)
    assert "No masks" in advisor("new", "p", "--data", "data/images", output="mask", code=2).said
    for name in ("1_mask", "1_seg"):
        shutil.copy("data/masks/1.png", f"data/masks/{name}.png")
    Path("data/masks/1.png").unlink()
    assert "1_seg.png" in advisor("new", "p", "--data", "data", output="mask", code=2).said


@pytest.mark.parametrize(
    ("stored", "names"),
    [
        (lambda c: GREYS[c], ("0", "128", "255")),
        (lambda c: GREYS[::-1][c], ("255", "0", "128")),
        (lambda c: np.dstack([GREYS[c]] * 3), ("0", "128", "255")),
        (lambda c: c > 0, ("0", "255")),
        (lambda c: np.uint16([0, 300, 40_000])[c], ("0", "300", "40000")),
        (lambda c: COLOURS[c], ("0", "0-128-255", "255-0-0")),
        (lambda c: np.uint8([[0, 0, 0, 0], [0, 0, 0, 255]])[c.clip(0, 1)], ("transparent", "0")),
        (indexed, ("0", "1", "2")),
    ],
)
def test_a_mask_is_written_as_it_was_read(stored, names):
    paths = [save(f"{at}.png", stored(cell(at))) for at in range(3)]
    palette = survey(paths, SETTINGS)
    assert (palette.names, palette.smeared) == (names, False)
    with (
        Image.open(paths[0]) as first,
        Image.open(save("b.png", palette.draw(palette.read(paths[0])))) as again,
    ):
        assert again.mode == first.mode
        assert np.array_equal(again, first)
        assert np.array_equal(again.convert("RGB"), first.convert("RGB"))


def test_palettes_that_differ_are_read_by_colour():
    paths = [save("a.png", indexed(cell(0))), save("b.png", indexed(2 - cell(0), COLOURS[::-1]))]
    palette = survey(paths, SETTINGS)
    assert np.array_equal(*map(palette.read, paths))


@pytest.mark.parametrize("values", [GREYS, COLOURS])
def test_jpeg_masks_are_read_as_the_nearest_class(values):
    paths = [save(f"{at}.jpg", values[cell(at, 200, 200)], quality=90) for at in range(4)]
    palette = survey(paths, SETTINGS)
    assert (len(palette.values), palette.smeared) == (3, True)
    drawn = np.asarray(palette.draw(palette.read(paths[0]))).astype(int)
    assert np.mean(np.abs(drawn - values[cell(0, 200, 200)]) < 5) > 0.99


def test_soft_edges_are_no_classes():
    hard = [Image.fromarray(np.uint8(255) * (cell(at, 100, 100) > 0)) for at in range(3)]
    soft = [mask.resize((200, 200), Image.Resampling.BILINEAR) for mask in hard]
    palette = survey([save(f"{at}.png", mask) for at, mask in enumerate(soft)], SETTINGS)
    assert palette.names == ("0", "255")


@pytest.mark.parametrize("values", [[0, 1, 2], [0, 20, 255]])
def test_jpeg_masks_with_close_values_are_refused(values):
    paths = [save("near.jpg", np.uint8(values)[cell(0, 200, 200)])]
    with pytest.raises(InputError, match=r"near\.jpg.*PNG"):
        survey(paths, SETTINGS)


def test_masks_that_number_each_object_are_refused_unless_the_classes_are_named():
    paths = []
    for count in range(1, 7):
        mask = np.zeros((20, 70), np.uint8)
        for at in range(1, count + 1):
            mask[5:15, 10 * at : 10 * at + 8] = at
        paths.append(save(f"{count}.png", mask))
    with pytest.raises(InputError, match="number each object"):
        survey(paths, SETTINGS)
    assert len(survey(paths, Settings(target=["mask"], names={"1": "thumb"})).names) == 7


def test_settings_name_classes_and_set_values_aside():
    paths = [save("a.png", GREYS[cell(0)])]
    settings = Settings(target=["mask"], ignore=["255"], background="128", names={"0": "rim"})
    palette = survey(paths, settings)
    assert palette.names == ("128", "rim")
    assert np.array_equal(palette.read(paths[0]), np.uint8([1, 0, IGNORED])[cell(0)])
    with pytest.raises(InputError, match="nothing is outlined"):
        survey([save("b.png", GREYS[cell(0) * 0])], SETTINGS)


def test_dice_counts_false_alarms_and_skips_empty_and_ignored_pixels():
    pairs = [
        ([1, 1, 0, IGNORED], [1, 0, 0, 1]),  # 2/3
        ([0, 0, 0, 0], [0, 0, 0, 0]),  # nothing to score
        ([0, 0, 0, 0], [1, 0, 0, 0]),  # 0
    ]
    terms = np.array([metrics.count(*np.uint8(pair), 2) for pair in pairs])
    measures = [metrics.dice, metrics.iou, metrics.pooled_dice]
    scores = {metric.name: metric(terms, terms) for metric in measures}
    assert scores == pytest.approx({"dice": 1 / 3, "iou": 1 / 4, "pooled_dice": 1 / 2})


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda: write("data/images/7.png", b"no picture"), ["images/7.png is damaged"]),
        (
            lambda: write("data/masks/7.png", Path("data/masks/7.png").read_bytes()[:60]),
            ["masks/7.png is damaged"],
        ),
        (lambda: Path("data/masks/7.png").unlink(), ["no mask for", "images/7.png"]),
        (lambda: save("data/masks/7.png", cell(7, 10, 12)), ["masks/7.png is 10 x 12", "28 x 24"]),
    ],
)
def test_a_bad_file_is_named(spoil, says):
    paint()
    spoil()
    said = new().run("train", code=2).said
    assert all(part in said for part in says)


def test_with_some_labels_pictures_without_masks_are_left_out():
    paint()
    Path("data/masks/7.png").unlink()
    results = new(labels="some").edit_setup(max_pictures=18).train()
    assert results["facts"]["rows_used"] == 18
    assert "18 of 19 pictures" in " ".join(results["verdict"])
    assert "7.png" in " ".join(results["verdict"])


def test_with_personal_data_the_report_shows_no_picture():
    paint()
    project = new(personal_data="yes")
    project.train()
    assert "data:image" not in project.report
    assert "personal_data" in project.report


def test_predict_writes_masks_at_each_size_in_the_training_values():
    paint(values=COLOURS)
    project = new()
    project.train()
    assert "torch" not in Path("project/pyproject.toml").read_text()
    assert project.report.count("data:image/png") == 2
    truths = {"a/new.png": cell(90, 60, 40), "b/new.png": cell(91, 30, 50)}
    for name, classes in truths.items():
        save(f"in/{name}", stained(classes))
    project.run("predict", "in", "-o", "out/found.csv")
    for row in pl.read_csv("out/found.csv").iter_rows(named=True):
        truth = truths.pop(row["image"])
        assert Path(row["prediction"]).parent == Path("out/found_masks").resolve()
        with Image.open(row["prediction"]) as mask:
            assert np.mean((np.asarray(mask) == COLOURS[truth]).all(axis=2)) > 0.95
        assert row["share_255-0-0"] == pytest.approx(np.mean(truth == 1), abs=0.03)
    assert not truths
    project.run("predict", "in", "-o", "project/found.csv")
    assert "/found_masks\n" in Path("project/.gitignore").read_text()


def test_predict_destroys_nothing():
    paint(mask="all_masks/{}.png")
    project = new()
    trained = project.train()["fingerprints"]
    before = snapshot("data")
    assert "did not write" in project.run("predict", "data", "-o", "data/all.csv", code=2).said
    assert snapshot("data") == before

    for _ in range(2):  # its own masks are replaced, and never mistaken for pictures or labels
        assert "20 rows" in project.run("predict", "data", "-o", "data/out.csv").said
    assert project.project().fingerprints(Path("data")).items() <= trained.items()

    write("again.csv", "image\ndata/out_masks/3.png\n")
    assert "3.png" in project.run("predict", "again.csv", "-o", "data/out.csv", code=2).said
    save("data/out_masks/5.png", GREYS[cell(99)])
    before = snapshot("data")
    assert "5.png" in project.run("predict", "data", "-o", "data/out.csv", code=2).said
    assert snapshot("data") == before


def test_masks_that_do_not_follow_the_pictures_fail():
    paint()
    for at in range(20):
        save(f"data/masks/{at}.png", GREYS[cell(0, 24 + at % 3 * 4)])
    assert statuses(new().train())["beats-baseline"] == "fail"


def test_a_rare_class_fails_its_check():
    paint(shape=lambda at: cell(at).clip(0, 2 if at < 3 else 1))
    check = next(c for c in new().train()["checks"] if c["id"] == "every-class-outlined")
    assert (check["status"], "255 is in only 3" in check["evidence"]) == ("fail", True)


def test_lines_too_thin_for_the_models_fail_their_check():
    paint(shape=lambda at: np.uint8(np.indices((72, 72))[0] == 10 + 2 * at))
    assert statuses(new().edit_setup(inputs={"side": 24}).train())["detail-kept"] == "fail"


def test_a_subgroup_with_bad_outlines_fails():
    paint(64, shape=cell)
    for at in range(0, 64, 2):
        save(f"data/images/{at}.png", stained(cell(100 + at), at))
    rows = {"image": [f"images/{at}.png" for at in range(64)], "camera": ["old", "new"] * 32}
    write("data/labels.csv", pl.DataFrame(rows))
    assert statuses(new(subgroups="camera").train())["subgroup-gaps"] == "fail"


def test_the_unet_ships_where_pattern_and_not_colour_decides():
    """Upright stripes are outlined, and level ones of the same colours are not."""
    rng = np.random.default_rng(0)
    for at in range(40):
        picture, mask = np.zeros((2, 24, 24), np.uint8)
        for outlined, left in enumerate(rng.permutation([1, 13])):
            box = np.s_[(top := rng.integers(1, 14)) : top + 10, left : left + 10]
            stripes = np.indices((10, 10))[outlined] // 2 % 2
            picture[box], mask[box] = 100 + 120 * stripes, 255 * outlined
        save(f"data/images/{at}.png", picture)
        save(f"data/masks/{at}.png", mask)
    project = new(network="cnn").edit_setup(effort=0.12, split={"validation": "holdout"})
    results = project.train()
    assert results["facts"]["shipped"] == "unet"
    assert results["metrics"]["dice_255"]["value"] > 0.9
    assert results["metrics"]["unet_gain"]["low"] > 0
    assert "U-Net trained from scratch is clearly better" in " ".join(results["verdict"])
    project.run("predict", "data/images/0.png", "-o", "out.csv")
    assert pl.read_csv("out.csv")["share_255"].item() == pytest.approx(100 / 24**2, abs=0.02)


def test_pictures_and_masks_are_varied_alike():
    augment = Generated.new(labels="all", output="mask").project().own("network:augment")
    truth = torch.tensor(np.array([[cell(at) == 1] for at in range(4)])).float()
    for seed in range(6):
        torch.manual_seed(seed)
        x, moved = augment(200 * truth.expand(-1, 3, -1, -1), truth, flips=True)
        assert not torch.allclose(moved, truth)
        assert torch.allclose(x / x.amax((1, 2, 3), keepdim=True), moved, atol=1e-3)
