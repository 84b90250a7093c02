"""Why this prediction? Real fitted methods on a toy model that knows the answers but leans to the first."""

import json
import math
import random
import re
from pathlib import Path

import pandas as pd
import pytest
from studies import build_report, build_tables, merge_study
from toy import CLASSES, make_colours

import myopia
from myopia.config.schema import DatasetConfig, StudyConfig
from myopia.methods.conditions import CONDITIONS
from myopia.records import Receipt
from myopia.runner.runner import Runner

TRUTHS = {"warm": ("red", "yellow"), "bright": ("yellow",), "seen": ("blue",), "cool": ("blue", "green")}
METHODS = ["zero_shot_scored", "zero_shot_learned", "tree_learned_pool", "tree_grown"]
METHODS += ["tree_grown_irrelevant", "tree_grown_answers_only"]


class Leaning:
    exact = True

    async def ask(self, request):
        noise, colour = random.Random(request.picture.id + request.text), request.picture.id.split("/")[0]
        right = next(
            (int(colour not in names) for word, names in TRUTHS.items() if word in request.text), None
        )
        right = request.choices.index(colour) if colour in request.choices else right
        scores = [2 * (i == right) + 4 * (i == 0) + noise.gauss(0, 0.7) for i in range(len(request.choices))]
        return myopia.Reply(likelihoods=[math.exp(s) / sum(map(math.exp, scores)) for s in scores])


def keep_records(patch):
    """`myopia.run` gives a frame, which leaves out the fits."""
    records, classify = [], Runner.classify

    def noting(runner, experiment, take, *more):
        return classify(runner, experiment, lambda record: (records.append(record), take(record)), *more)

    patch.setattr(Runner, "classify", noting)
    return records


@pytest.fixture(scope="module")
def layout(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("fitted")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        make_colours(root, per_class=15)
        Path("pool.yaml").write_text("questions: [Is it cool?, Is it bright?, Is it seen?]")
        dataset = myopia.load_dataset("colours", tree="tree.yaml", questions="pool.yaml")
        records = keep_records(patch)
        for name in METHODS:
            myopia.run(name, Leaning(), dataset)
        records = [record.model_copy(update={"dataset": "colours", "model": "toy"}) for record in records]
        labels = {record.image_id: record.label for record in records}
        classes = dict(dataset.classes)
        tree = myopia.load_tree("tree.yaml", dataset).to_card()
        receipt = Receipt(
            dataset="colours",
            title="Colours",
            classes=classes,
            labels=labels,
            selected=list(labels),
            trees={"": tree},
        )
        settings = StudyConfig(datasets=["colours"], models=["toy"], conditions=METHODS)
        config, name, layout = merge_study(root, "mine", settings, [receipt], records)
        config = config.model_copy(update={"datasets": {"colours": DatasetConfig(images="colours")}})
        build_tables(config, name, layout)
        build_report(config, name, layout)
    return layout


def stored(layout, table, condition):
    return pd.read_parquet(layout.folder / table / "colours.parquet").query("condition == @condition")


def test_a_learned_decoder_shows_the_likeliest_classes_after_each_question(read, layout):
    steps = stored(layout, "decisions", "tree_learned_pool")
    image = steps["image_id"].value_counts().idxmax()
    steps = steps[steps["image_id"] == image]
    reader = read(layout.report, f"image?run=toy~tree_learned_pool&vs=none&image={image}")
    assert reader.texts(".path .short") == [CONDITIONS["tree_learned_pool"].label]
    assert reader.page.locator(".step.right, .step.wrong").count() == 0
    expected = []
    for step in steps.itertuples():
        answers = list(json.loads(step.probabilities))
        for each in json.loads(step.detail)["likeliest"]:
            usual = max(each["usual"])
            expected.append(
                (
                    CLASSES[each["label"]],
                    100 * each["belief"],
                    answers[each["usual"].index(usual)],
                    100 * usual,
                )
            )
    cells = iter(reader.texts(".beliefs td"))
    for (name, belief, usually), wanted in zip(zip(cells, cells, cells, strict=True), expected, strict=True):
        answer, share = usually.rstrip("%").rsplit(" ", 1)
        assert (name, float(belief.rstrip("%")), answer, float(share)) == pytest.approx(wanted, abs=0.56)
    assert reader.texts(".path .prediction")[0].endswith(expected[-3][0])

    reader.click("#view-tree")
    assert reader.page.get_by_role("treeitem").count() == 0
    asked = stored(layout, "decisions", "tree_learned_pool")["question"].value_counts().to_dict()
    assert {question: int(images) for question, images, _ in reader.rows("Questions asked")} == asked


def test_learned_zero_shot_explains_a_prediction_that_its_raw_scores_contradict(read, layout):
    rows = stored(layout, "predictions", "zero_shot_learned").query("correct and label != 0")
    reader = read(layout.report, f"image?run=toy~zero_shot_learned&vs=none&image={rows['image_id'].iloc[0]}")
    predicted = reader.texts(".path .prediction")[0][2:]
    assert reader.texts(".path .answer") != [predicted]
    assert reader.texts(".beliefs td")[0] == predicted
    assert not reader.page.locator(".probabilities").is_visible()


def test_a_grown_tree_shows_each_threshold_and_its_own_tree(read, layout):
    wrong = stored(layout, "predictions", "tree_grown").query("not correct")
    image = wrong["image_id"].iloc[-1]
    details = [
        json.loads(text)
        for text in stored(layout, "decisions", "tree_grown").query("image_id == @image")["detail"]
    ]
    reader = read(layout.report, f"image?run=toy~tree_grown&vs=none&image={image}")
    shown = [
        float(number.replace(",", ""))
        for text in reader.texts(".reading")
        for number in re.findall(r"[\d.,]*\d", text)
    ]
    assert shown == pytest.approx([each[key] for each in details for key in ("times", "threshold")], rel=1e-3)
    assert reader.texts(".step .answer") == ["then" if each["holds"] else "otherwise" for each in details]

    assert reader.page.locator(".step.right").count() == 0
    [rule] = reader.texts(".step.wrong > small:first-of-type")
    [question] = reader.texts(".step.wrong a")
    reader.click(".step.wrong a")
    assert reader.texts("[aria-selected=true] .text")[0].startswith(f"{question}\n{rule.split(' is ')[0]}")
    reader.click("text=All questions")
    assert sum(map(int, reader.texts(".ranking.together b"))) == len(wrong)

    reader.click("#view-classes")
    assert sum(map(int, reader.texts(".losses li > :first-child"))) == len(wrong)


def test_a_fitted_method_stands_beside_its_controls(read, layout):
    reader = read(layout.report, "method?run=toy~tree_grown")
    values = (
        pd.read_csv(layout.table("methods", "csv"))
        .query("method == 'tree_grown'")
        .set_index("metric")["value"]
    )
    fitted, raw, irrelevant, answers_only = (
        [float(number) for number in re.findall(r"-?[\d.]+", " ".join(row[1:3]).replace("−", "-"))]
        for row in reader.rows("Baselines and controls")
    )
    for name, shown in {"fitted": fitted, "raw": raw, "irrelevant": irrelevant}.items():
        assert shown[1:] == pytest.approx(
            [values[f"delta_{name}{end}"] for end in ("", "_ci_low", "_ci_high")], abs=0.056
        )
    assert [irrelevant[0], answers_only[0]] == pytest.approx(
        [values["accuracy_irrelevant"], values["accuracy_answers_only"]], abs=0.056
    )
