"""Tagging: reading words as they were written, scoring spans, and the candidates."""

import itertools
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from advisor_runtime import Metric
from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.io.tokens import open_data
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.tasks.sequence_tagging import metrics, spans, task, viterbi
from advisor_runtime.tasks.sequence_tagging.tagger import Settings, by_sentence
from advisor_runtime.utils.errors import InputError
from helpers import Generated, advisor, write

pytestmark = pytest.mark.slow

ODD = ["NA", '"', ".", "?", "--", "null", "#", "#tag", "007", "nan", ","]


def words(seed=0):
    """The columns sentence, token and tag."""
    return task.sample(Settings(target=["tag"], seed=seed)).select("sentence", "token", "tag")


def conll(table, gap="\t"):
    parts = table.partition_by("sentence", include_key=False)
    return "".join("".join(gap.join(row) + "\n" for row in part.rows()) + "\n" for part in parts)


def read(name, content):
    return open_data(write(name, content), core.Settings()).whole().drop(ROW)


def new(path, **answers):
    advisor("new", "project", "--data", path, **{"pretrained": "no"} | answers)
    return Generated("project")


def predicted(project, path):
    project.run("predict", path, "-o", "out.csv")
    return pl.read_csv("out.csv", infer_schema=False)


def statuses(results):
    return {check["id"]: check["status"] for check in results["checks"]}


def marked(truth, prediction, sentence=None):
    tags = {"tag": truth.split(), "prediction": prediction.split()}
    table = pl.DataFrame(tags).with_columns(word=pl.lit("w"), sentence=0)
    return table.with_columns(sentence=pl.Series(sentence)) if sentence else table


@pytest.mark.parametrize("gap", ["\t", " ", "   "])
def test_comments_are_skipped_but_no_word_is(gap):
    odd = "".join(f"{word}{gap}O\n\n" for word in ODD)
    text = f"\ufeff# id = 1\n# note\n{odd}Total{gap}B-x\n".replace("\n", "\r\n")
    rows = read("a.conll", text)
    assert rows["token"].to_list() == [*ODD, "Total"]
    assert rows["sentence"].n_unique() == len(rows)


def test_docstart_gives_documents_and_the_last_column_is_the_tag():
    document = "-DOCSTART- -X- -X- O\n\nAda NNP B-NP B-PER\nleft VBD B-VP O\n\nGo VB B-VP O\n\n"
    table = open_data(write("a.txt", document * 25), core.Settings())
    rows = table.whole()
    assert (table.implies["group"], table.implies["target"]) == ("document", "tag")
    assert (rows["document"].n_unique(), rows["sentence"].n_unique()) == (25, 50)
    assert rows["tag"].head(3).to_list() == ["B-PER", "O", "O"]


def test_conllu_gives_words_without_their_joins():
    lines = [("1-2", "don't", "_"), ("1", "do", "AUX"), ("2", "n't", "PART"), ("2.1", "go", "_")]
    lines += [("3", "_", "SYM"), ("4", "New York", "PROPN")]
    body = "".join("\t".join([at, word, "_", tag, *"______"]) + "\n" for at, word, tag in lines)
    rows = read("a.conllu", f"# sent_id = 1\n# text = don't\n{body}\n")
    assert rows["token"].to_list() == ["do", "n't", "_", "New York"]
    assert rows["upos"].to_list() == ["AUX", "PART", "SYM", "PROPN"]


@pytest.mark.parametrize("quote", ['"', '""""'])
def test_a_quote_between_tabs_is_a_word(quote):
    rows = read("a.tsv", f"sent\tword\ttag\n1\t{quote}\tP\n1\thi\tX\n1\t{quote}\tP\n")
    assert rows["word"].to_list() == ['"', "hi", '"']


def test_a_line_without_its_tag_is_named():
    with pytest.raises(InputError, match=r'a\.conll, line 3 is "left"'):
        read("a.conll", "Ada B-PER\nhas O\nleft\n")


def test_a_table_is_not_taken_for_conll():
    path = write("a.tsv", "size\tgrade\n" + "".join(f"{n % 7}\tB-{n % 3}\n" for n in range(60)))
    columns = advisor("inspect", path, "--json").json["columns"]
    assert [column["name"] for column in columns] == ["size", "grade"]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B-a I-a O B-a B-a", [(0, 1), (3, 3), (4, 4)]),
        ("I-a I-a I-b O I-a", [(0, 1), (2, 2), (4, 4)]),
        ("PER PER LOC O PER", [(0, 1), (2, 2), (4, 4)]),
        ("S-a B-a E-a I-a U-a", [(0, 0), (1, 2), (3, 3), (4, 4)]),
    ],
)
def test_spans_are_read_in_each_scheme(tags, expected):
    assert spans.spans_of(marked(tags, tags), "tag").select("first", "last").rows() == expected


def test_only_an_exact_span_counts_and_none_crosses_a_sentence():
    truth, given = "B-a I-a B-b B-a I-a O", "B-a O B-a B-a I-a B-b"
    judged = metrics.TaggedWords(marked(truth, given, [0, 0, 0, 0, 1, 1]), by_span=True)
    assert judged.counts().sum(axis=0).tolist() == [2, 4, 5]
    assert metrics.f1_loss(judged.counts()).mean() == pytest.approx(1 - 4 / 9)
    y, predicted = (by_sentence(judged.words, name) for name in ("tag", "prediction"))
    scored = [metrics.span_precision, metrics.span_recall, metrics.span_f_beta(2)]
    scored += [metrics.word_accuracy, metrics.over_words(Metric.from_sklearn("accuracy"))]
    assert [m(y, predicted) for m in scored] == pytest.approx([2 / 5, 2 / 4, 10 / 21, 0.5, 0.5])


def test_the_best_path_is_the_best_of_all_that_the_scheme_allows():
    tags = ["B-a", "B-b", "I-a", "I-b", "O"]
    costs = viterbi.step_costs(marked(*["B-a I-a I-a B-a B-b O O B-b I-b"] * 2), tags)
    assert costs[1, 3] == costs[1, 0] == 0 > max(costs[4, 2], costs[0, 3], costs[-1, 2])
    logs = np.random.default_rng(0).normal(size=(8, 5))

    def best(rows):
        def total(path):
            steps = costs[[-1, *path], [*path, -1]].sum()
            return rows[np.arange(len(rows)), path].sum() + steps

        return max(itertools.product(range(5), repeat=len(rows)), key=total)

    found = viterbi.best_paths(logs, np.repeat([0, 1, 2], [3, 1, 4]), costs)
    assert found.tolist() == [*best(logs[:3]), *best(logs[3:4]), *best(logs[4:])]


def test_a_conll_file_is_all_that_is_needed():
    path = write("a.conll", conll(words()))
    assert advisor("advise", "--data", path, "--json").json["diagnosis"]["approach"] == "tagging"
    project = new(path)
    assert "torch" not in Path("project/pyproject.toml").read_text()
    results = project.train()
    assert results["headline"] == "f1"
    assert results["facts"]["shipped"] == "crf"
    assert results["metrics"]["recall_new"]["value"] > 0.9
    assert results["baselines"]["guess"]["f1"]["value"] < 0.6
    assert statuses(results)["tags-well-formed"] == "pass"

    fresh = words(seed=1)
    table = fresh.select(pl.col("sentence").alias("Sent ID"), pl.col("token").alias("Word"))
    files = {"b.conll": conll(fresh, " "), "c.txt": conll(fresh.drop("tag")), "d.csv": table}
    for name, content in files.items():
        out = predicted(project, write(name, content))
        assert (out["prediction"] == fresh["tag"]).mean() > 0.98
        assert out["score"].cast(float).is_between(0, 1).all()
    assert out.columns == [*table.columns, "prediction", "score"]


@pytest.mark.parametrize(
    "named", [{}, {"group": "none"}, {"group": "sentence_id", "text": "token"}]
)
def test_words_that_look_blank_are_words(named):
    rng = np.random.default_rng(0)
    tags = dict(zip([*ODD, "Total"], [".", "NA", *"PQRTVWXYZ", "ÉTÉ"], strict=True))
    tokens = [*rng.choice(list(tags), 299), "Total"]
    table = pl.DataFrame({"sentence_id": np.arange(300) // 5, "token": tokens})
    table = table.with_columns(upos=pl.col("token").replace(tags))
    project = new(write("a.csv", table), output="tags", target="upos", **named)
    results = project.train()
    assert results["headline"] == "accuracy"
    assert (results["metrics"]["accuracy"]["value"], results["facts"]["words_tested"]) == (1, 300)
    assert statuses(results)["beats-baseline"] == "fail"  # the guess is already perfect
    out = predicted(project, write("b.csv", table.drop("upos")))
    assert out["token"].to_list() == tokens
    assert out["prediction"].equals(table["upos"], check_names=False)


def test_the_score_of_a_tagger_that_learned_noise_is_how_often_it_is_right():
    def noisy(seed):
        rng = np.random.default_rng(seed)
        word = rng.integers(400, size=3_000)
        tag = np.where(rng.random(3_000) < 0.6, word % 3, rng.integers(3, size=3_000))
        names = {"token": [f"w{n}x" for n in word], "tag": np.array(["N", "V", "A"])[tag]}
        return pl.DataFrame({"sentence": np.arange(3_000) // 10} | names)

    project = new(write("a.conll", conll(noisy(0)))).edit_setup(models=["crf"])
    project.train()
    out = predicted(project, write("b.conll", conll(noisy(1))))
    right = (out["prediction"] == out["tag"]).mean()
    assert out["score"].cast(float).mean() == pytest.approx(right, abs=0.04)


def test_a_folder_gives_the_split():
    for seed, name in enumerate(["train", "dev", "test"]):
        write(f"data/{name}.conll", conll(words(seed).head(400 - 100 * seed)))
    project = new("data")
    results = project.train()
    assert results["facts"]["words_tested"] == 200
    assert "split = test" in results["facts"]["tested_on"]
    assert len(predicted(project, "data/dev.conll")) == 300


def test_each_file_of_a_folder_is_otherwise_a_document():
    for at, part in enumerate(words().head(200).partition_by("sentence")):
        write(f"data/{at}.conll", conll(part))
    assert new("data").spec["setup"]["split"]["group"] == ["document"]


def test_documents_and_copies_stay_on_one_side():
    table = pl.concat([words()] * 2).with_columns(number=pl.col("sentence").rle_id())
    table = table.select("token", "tag", doc=pl.col("number") // 2, sentence=pl.col("number") % 2)
    project = new(write("a.csv", table), output="tags").project()
    data, settings = project.load(project.data_path)
    assert len(data) == 300
    for fold in project.own("evaluation:task")(data, settings).outer_folds():
        for name in ("doc", "token"):
            assert not set(data.table[name][fold.train]) & set(data.table[name][fold.test])


def test_planted_faults_fail_their_checks():
    rng, table = np.random.default_rng(0), words()
    noisy = pl.col("sentence").cast(int) > 110
    noise = pl.Series(rng.choice(["O", "B-person", "B-place", "b-place"], len(table)))
    tag = pl.when(noisy).then(noise).otherwise("tag")
    table = table.with_columns(tag=tag, source=noisy.replace_strict({True: "chat", False: "news"}))
    table = table.with_columns(tag=pl.when(pl.int_range(pl.len()) > 0).then("tag"))
    project = new(write("a.csv", table), output="tags", subgroups="source")
    found = statuses(project.train())
    assert found["tags-well-formed"] == found["subgroup-gaps"] == "fail"
    assert "left out for a blank tag: 1, the first at row 2" in project.report


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.with_columns(token=None), "token is blank in every row"),
        (lambda table: table.head(30), "at least 20 are needed"),
        (lambda table: table.with_columns(tag=pl.lit("O")), "tag is O for every word"),
        (lambda table: table.sample(fraction=1, shuffle=True, seed=0), "are scattered"),
    ],
)
def test_what_cannot_be_learned_is_refused(change, message):
    project = new(write("a.csv", change(words())), output="tags")
    assert message in project.run("train", code=2).said


@pytest.mark.parametrize("output", ["tags", "mask"])
def test_a_wish_for_a_readable_model_is_answered(output):
    spec = advisor("advise", "--json", labels="all", output=output, explainable="yes").json
    assert "read whole" in spec["diagnosis"]["not_handled"][0]["by_hand"]


def test_an_estimator_that_is_no_tagger_is_named_by_its_line():
    project = new(write("a.conll", conll(words())))
    imports = "from sklearn.naive_bayes import MultinomialNB"
    project.add("models.py", "candidates", 'Candidate("bayes", MultinomialNB())', imports)
    said = project.run("train", code=2).said
    assert "models.py, line" in said
    assert '"bayes" must be a Tagger' in said


def test_a_table_with_no_sentences_is_refused():
    path = write("a.csv", words().drop("sentence"))
    assert "where sentences end" in advisor("advise", "--data", path, output="tags", code=2).said


def test_a_model_that_cannot_be_had_is_named():
    project = new(write("a.conll", conll(words())), pretrained="yes", backbone="nobody/no-model")
    assert '"nobody/no-model"' in project.run("train", code=2).said


def test_the_encoder_learns_and_loses_no_word_of_a_long_sentence(backbone):
    from dataclasses import replace

    path = write("a.conll", conll(words()))
    project = new(path, pretrained="yes", backbone=backbone("text"))
    project = project.edit("models.py", "rate=2e-4", "rate=5e-3").project()
    data, settings = project.load(path)

    def training(data, count):
        fold = Fold(np.arange(count), np.arange(count, 150))
        return project.own("evaluation:task")(data, settings).training(fold, "encoder")

    tagger = project.own("models:candidates")()[-1].estimator.fit(training(data, 120))

    long = words(seed=1).select("tag", word="token", sentence=0)
    long = long.with_columns(pl.col("word").replace({"today": "\u200b", "again": "x" * 900}))
    pieces = tagger._pieces(long)
    assert len(pieces.starts) > 5
    ids, owners = pieces.grid(np.arange(len(pieces.starts)))
    assert ids[owners >= 0].tolist() == pieces.ids.tolist()
    assert len(np.unique(owners[owners >= 0])) == len(long)
    assert tagger.tag(long)["score"].is_between(0, 1).sum() == len(long)

    short = words(seed=1).select("tag", word="token", sentence=pl.col("sentence").rle_id())
    before = tagger.tag(short)
    assert ((before["prediction"] == "O") == (short["tag"] == "O")).mean() > 0.95
    renamed = data.table.with_columns(pl.col("tag").str.replace_all("place", "town"))
    assert "B-town" in tagger.refit(training(replace(data, table=renamed), 150)).tags_
    assert tagger.tag(short).equals(before)
