"""Pictures as folders and as tables of paths, under approaches that know nothing of them."""

import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from PIL import Image

from advisor_runtime.features.pixels import as_url, squares
from advisor_runtime.io.pictures import locate
from advisor_runtime.utils.errors import InputError
from helpers import Generated, advisor, write
from tables import plain

pytestmark = pytest.mark.slow

PLAIN = {"pretrained": "no", "network": "none"}


def bar(kind, rng):
    """A bright bar, lying or standing, somewhere in the noise."""
    pixels = rng.integers(0, 80, (20, 20), dtype=np.uint8)
    at = rng.integers(4, 14)
    pixels[at : at + 3] = 220
    return pixels if kind == "lying" else pixels.T


def save(path, pixels):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)


def class_folders(root="bars", each=25, seed=0):
    rng = np.random.default_rng(seed)
    for kind in ("lying", "standing"):
        for n in range(each):
            save(f"{root}/{kind}/{n}.png", bar(kind, rng))
    return root


def project_of(data, **answers):
    advisor("new", "project", "--data", data, **PLAIN | answers)
    return Generated("project")


def test_a_folder_for_each_class_needs_no_answer_and_ignores_system_files():
    write("bars/lying/._0.png", b"not a picture")
    write("bars/notes.txt", "taken in June")
    diagnosis = advisor("advise", "--data", class_folders(), "--json").json
    assert diagnosis["diagnosis"]["approach"] == "transfer"
    assert diagnosis["profile"]["rows"] == 50
    assert sorted(diagnosis["setup"]["classes"]) == ["lying", "standing"]


def test_a_folder_trains_and_a_table_of_paths_is_scored_with_its_cells_unchanged():
    project = project_of(class_folders())
    assert project.train()["metrics"]["roc_auc"]["value"] > 0.95
    class_folders("new", each=3, seed=1)
    names = [f"new\\{kind}\\{n}.png" for kind in ("lying", "standing") for n in range(3)]
    scored = project.predict(pl.DataFrame({"Image": names}))
    assert scored["Image"].to_list() == names
    assert scored["prediction"].to_list() == ["lying"] * 3 + ["standing"] * 3
    assert "torch" not in Path("project/pyproject.toml").read_text()

    save("bars/lying/0.png", np.zeros((20, 20), np.uint8))
    assert "data changed" in project.checks(code=1)["results-current"]["evidence"]


def test_train_and_test_folders_give_the_split_and_a_copy_stays_out_of_training():
    class_folders("bars/train")
    class_folders("bars/test", each=10, seed=1)
    shutil.copy("bars/test/lying/0.png", "bars/train/lying/copy.png")
    project = project_of("bars").project()
    data, settings = project.load(project.data_path)
    (trial,) = project.train(data, settings).outer_folds
    assert (len(trial.train_rows), len(trial.test_rows)) == (50, 20)


def test_a_damaged_or_missing_picture_is_named():
    project = project_of(class_folders())
    whole = Path("bars/standing/7.png").read_bytes()
    for damage in (b"", b"<html>", whole[: len(whole) // 2]):
        write("bars/standing/7.png", damage)
        assert "7.png is damaged" in project.run("train", code=2).said
    write("list.csv", "image,label\n" + "".join(f"bars/lying/{n}.png,a\n" for n in (1, 2, 99)))
    assert "99.png (row 4)" in project.run("train", "--data", "list.csv", code=2).said


def test_bare_names_are_found_in_a_subfolder_unless_several_hold_them():
    class_folders(".", each=1)
    names, rows = pl.Series("photo", ["0.png"]), pl.Series([2])
    with pytest.raises(InputError, match="could be in lying or standing"):
        locate(names, rows, Path("list.csv"))
    Path("lying").rename("photos")
    assert Path(locate(names, rows, Path("list.csv"))[0]).parent.name == "photos"


def test_without_a_source_file_only_inline_pictures_are_read():
    save("a.png", np.zeros((4, 4), np.uint8))
    with pytest.raises(InputError, match="must hold the picture itself"):
        locate(pl.Series("photo", [str(Path("a.png").resolve())]), pl.Series([1]), None)


def test_depth_transparency_and_rotation_do_not_change_a_picture():
    grey = np.repeat(np.linspace(0, 255, 16).astype(np.uint8)[None], 16, axis=0)
    save("deep.png", grey.astype(np.uint16) * 16)
    save("clear.png", np.dstack([np.zeros((16, 16, 3), np.uint8), 255 - grey]))
    turned, exif = Image.fromarray(grey).rotate(90), Image.Exif()
    exif[0x0112] = 6
    turned.save("turned.png", exif=exif)
    paths = [str(Path(name).resolve()) for name in ("deep.png", "clear.png", "turned.png")]
    expected, *others = squares([as_url(grey), *paths], 16).astype(int)
    assert all(np.abs(other - expected).max() <= 1 for other in others)


def test_anomalies_are_found_among_pictures_with_no_code_of_their_own():
    rng = np.random.default_rng(0)
    for n in range(120):
        save(f"parts/{n:03}.png", bar("standing" if n in (5, 50) else "lying", rng))
    project = project_of("parts", structure="anomalies")
    assert all(check["status"] != "fail" for check in project.train()["checks"])
    project.run("predict", "parts", "-o", "out.csv")
    oddest = pl.read_csv("out.csv").sort("score").tail(2)["image"]
    assert sorted(oddest) == ["005.png", "050.png"]


def test_labels_follow_their_pictures_to_another_folder():
    rng = np.random.default_rng(0)
    for n in range(40):
        save(f"pool/{n}.png", bar("lying", rng))
    project = project_of("pool", labels="none", can_label="yes", output="category")
    project.run("label")
    sheet = Path("project/labels/batch-001.csv")
    asked = sheet.read_text()
    sheet.unlink()
    Path("pool").rename("moved")
    project.run("label", "--data", "moved")
    assert sheet.read_text() == asked


def test_numbered_classes_inside_an_unpacked_archive_are_categories():
    for n in range(30):
        save(f"archive/signs/{n % 3}/{n}.png", np.full((4, 4), n, np.uint8))
    setup = advisor("advise", "--data", "archive", "--json").json["setup"]
    assert (setup["output"], setup["classes"]) == ("category", ["0", "1", "2"])


def test_a_wide_table_is_told_that_its_pictures_are_not_looked_at():
    table = plain(40).with_columns(photo=pl.format("{}.png", pl.int_range(40)))
    said = advisor("advise", "--data", write("data.csv", table), target="y").said
    assert "photo names pictures, which are not looked at" in said
