"""In Chromium, the numbers and verdicts on the screen are those of the CSV files."""

import io
import random
import re
from dataclasses import replace

import chromium
import pandas as pd
import pytest
from studies import build_report, build_tables, card_row, merge_study, run, toy_record, toy_release, toy_study

from myopia.config.schema import StudyConfig
from myopia.methods.conditions import CONDITIONS, condition_of
from myopia.records import SourceReceipt
from myopia.report import study_report
from myopia.report.images import Picture

# The best tree is one model's and the best zero-shot another's. Chain-of-thought leads, on a few images.
SKILLS = {"small": {"zero_shot": 0.3, "tree": 0.8, "cot": 1}, "large": {"zero_shot": 0.85, "tree": 0.4}}
CLIP = "dataset,method,true_class,predicted_class,correct\n" + "MNIST,clip_zero_shot,0,0,True\n" * 20
CLIP += "MNIST,clip_zero_shot,1,0,False\n" * 40  # in no known order, so these rows name no image


@pytest.fixture(scope="module")
def layout(browser, tmp_path_factory):
    root, chance = tmp_path_factory.mktemp("verdicts"), random.Random(1)
    records = [
        toy_record(name, i, None if chance.random() < skill else (i + 1) % 4, model=model, repeat=repeat)
        for model, skills in SKILLS.items()
        for name, skill in skills.items()
        for repeat in range(2)
        for i in range(8 if name == "cot" else 60)
    ]
    (root / "archive/MYOPIA/data/baselines").mkdir(parents=True)
    (root / "archive/MYOPIA/data/baselines/mnist_predictions.csv").write_text(CLIP)
    strayed = '[{"question": "Is it alive?", "answer": "yes"}, {"question": "Older?", "answer": "no"}]'
    card = [card_row(i, zero_shot_prediction=i % 2, tree_prediction=i % 2) for i in range(60)]
    card[0]["tree_path"] = strayed
    receipt = toy_release(
        root, card, images=60, archive=SourceReceipt(source="", folder=str(root / "archive"))
    )
    receipt.release.synthetic = receipt.release.only_predictions = True
    conditions = ["zero_shot", "tree", "cot", "clip"]
    settings = StudyConfig(
        datasets=["mnist"], models=[*SKILLS], conditions=conditions, reference=True, repeats=2
    )
    for record in records:
        record.dataset = "mnist"
    study = merge_study(root, "mine", settings, [receipt], records)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study_report, "_pictures", lambda _, __, ___, images: [Picture()] * len(images))
        build_tables(*study)
        build_report(*study)
    return study[2]


@pytest.fixture(scope="module")
def reader(browser, layout):
    reader = chromium.Reader(browser, layout.report, width=1280)
    yield reader
    reader.context.close()
    assert reader.problems == []


def table(layout, name, query="dataset == 'MNIST'"):
    return pd.read_csv(layout.table(name, "csv")).query(query)


def numbers(*texts):
    found = [float(each) for text in texts for each in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]
    return pytest.approx(found, abs=0.056)


def test_the_overviews_list_is_the_leaderboard_with_the_verdicts_against_the_first(reader, layout):
    reader.visit("overview")
    gaps = table(layout, "verdicts", "rival == 'first'")[["model", "condition", "delta", "verdict"]]
    board = table(layout, "leaderboard").merge(gaps, "left", ["model", "condition"])
    assert {"level", "behind"} <= set(board["verdict"])
    for shown, row in zip(reader.rows("Leaderboard"), board.itertuples(), strict=True):
        wanted = [
            row.rank,
            row.accuracy,
            row.ci_low,
            row.ci_high,
            row.delta,
            row.unresolved,
            row.requests,
            row.n,
        ]
        assert numbers(shown[0], *shown[2:]) == [each for each in wanted if pd.notna(each)]
        assert ("may be luck" in shown[5]) == (row.verdict == "level")


def test_the_overviews_answers_are_the_verdicts(reader, layout):
    reader.visit("overview")
    said = dict(zip(reader.texts(".points dt"), reader.texts(".points dd"), strict=True))
    [clip] = table(layout, "verdicts", "rival == 'first' and condition == 'clip'").itertuples()
    assert (clip.n, clip.verdict) == (0, "behind")
    assert "CLIP" not in said["Which to use?"] + said["How far ahead?"]
    [advised] = table(layout, "verdicts", "rival == 'advice'").itertuples()
    assert (advised.model, advised.condition) == ("large", "zero_shot")
    assert said["Which to use?"].startswith("“large · Give the class's number at once”")
    assert "ranks higher, but on fewer images" in reader.texts(".finding .note")[0]

    gap = next(table(layout, "verdicts", "rival == 'naming'").itertuples())
    assert (gap.model, gap.against_model, gap.verdict) == ("small", "small", "ahead")
    assert said["Do questions help?"].startswith("Yes.")
    wanted = [gap.accuracy, gap.delta, gap.against_accuracy, 95, gap.ci_low, gap.ci_high]
    assert numbers(said["Do questions help?"]) == wanted


def test_each_methods_page_has_its_row_of_the_summary(reader, layout):
    rows = table(layout, "summary", "p_holm.notna()")
    fragments = [f"#method?run={row.model}~{row.condition}" for row in rows.itertuples()]
    reader.visit("method")
    for row, view in zip(rows.itertuples(), reader.survey(fragments, "h1", ".points dd"), strict=True):
        guessing, gap = view[".points dd"]
        assert numbers(view["h1"][0].split("gets")[1]) == [row.accuracy]
        assert f"{abs(row.delta):.1f} points" in gap if row.delta else "level with" in gap
        assert ("more than luck" in gap) == (row.p_holm < 0.05)
        assert guessing.startswith("Yes") == (row.ci_low > 25)


def test_models_and_classes_are_over_all_repeats_as_their_tables_are(reader, layout):
    reader.visit("compare")
    pairs = table(layout, "comparisons", "model == 'small' and against_model == 'large'")
    columns = ["accuracy", "against_accuracy", "delta", "ci_low", "ci_high", "wins", "losses", "n"]
    for shown, (_, row) in zip(reader.rows("Models by method"), pairs.iterrows(), strict=True):
        assert numbers(*shown[1:]) == row[columns].tolist()
        assert ("may be luck" not in shown[3]) == row["significant"]
    reader.choose("#filter-second", "GPT-4o (paper)")
    assert reader.cut_off(".scroller") == []
    reader.click("#view-classes")
    reader.click("#view-compare")
    assert reader.texts("h1")[0].startswith("small against GPT-4o (paper)")

    reader.visit("classes?run=small~tree")
    assert "first of 2 repeats" in reader.texts(".notice")[0]
    own = table(layout, "per_class", "model == 'small' and condition == 'tree'")
    zero_shot = 100 * table(layout, "class_accuracy", "model == 'small' and condition == 'ZS'")["value"]
    for shown, row, rival in zip(reader.rows("Accuracy by class"), own.itertuples(), zero_shot, strict=True):
        assert numbers(*shown[1:7]) == [row.n, row.recall, row.precision, row.f1, rival, row.recall - rival]


def test_a_download_calls_only_the_made_up_rows_synthetic(reader):
    reader.visit("tables?name=leaderboard")
    name, contents = reader.download("text=Download CSV")
    rows = pd.read_csv(io.BytesIO(contents))
    assert (name, set(rows.dropna(subset="marks")["model"])) == ("leaderboard.csv", {"paper/gpt-4o"})


@pytest.mark.parametrize("uses_tree", [False, True])
def test_a_method_of_the_users_has_every_view(read, tmp_path, monkeypatch, uses_tree):
    mine = replace(condition_of("mine"), uses_tree=uses_tree)
    monkeypatch.setitem(CONDITIONS, "mine", mine)
    monkeypatch.setattr(study_report, "_pictures", lambda _, __, ___, images: [Picture()] * len(images))
    study = toy_study(tmp_path, run("zero_shot", 8) + run("mine", 18))
    build_report(*study)
    reader = read(study[2].report, "overview")
    assert reader.texts("h1") == ["On Toy, “mine” does best"]
    assert ("Do questions help?" in reader.texts(".points dt")) == uses_tree
    for view in ("method", "tree", "classes", "images", "image"):
        reader.visit(f"{view}?run=small~mine&image=i19")
    assert len(reader.texts(".path:first-child .step")) == 2
    assert "product of probabilities" not in reader.texts("main")[0]


def test_walks_of_an_older_tree_are_explained(reader):
    reader.visit("tree?run=paper/gpt-4o~tree")
    assert any(text.startswith("1 walk of this run asked a question") for text in reader.texts(".notice"))
