"""Fit, save, load and predict, in Python."""

from pathlib import Path

import pandas as pd
import pytest
import yaml
from endpoint import Endpoint
from exact_models import POOL, TRAITS, Biased, Fair
from toy import Oracle, make_colours

import myopia
from myopia.methods.conditions import CONDITIONS

FITTED = [
    name for name, each in CONDITIONS.items() if each.fitted and not (each.control or each.reads_embeddings)
]


@pytest.fixture
def dataset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=8)
    make_colours(tmp_path / "new", per_class=2)
    Path("pool.yaml").write_text(POOL)
    Path("traits.csv").write_text(TRAITS)
    return myopia.load_dataset("colours", tree="tree.yaml", questions="pool.yaml", traits="traits.csv")


@pytest.fixture
def grown(dataset):
    myopia.fit("tree_grown", Biased(), dataset).save("grown.yaml")
    return Path("grown.yaml")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "file"), [(m, f"c.{('yaml', 'json')[n % 2]}") for n, m in enumerate(FITTED)]
)
def test_every_fitted_method_predicts_the_same_after_it_is_saved(method, file, dataset):
    model = Fair() if method == "tree_key" else Biased()
    classifier = myopia.fit(method, model, dataset)
    before = classifier.predict("new/colours")
    assert before["prediction"].tolist() == [Path(image).parent.name for image in before["image"]]
    assert list(before) == ["image", "prediction", "confidence", "path", "status"]
    classifier.save(file)
    pd.testing.assert_frame_equal(
        myopia.load_classifier(file, model).predict(["new/colours"]), before, atol=1e-4
    )


def test_a_grown_tree_can_be_followed_by_hand_and_edited(grown):
    def by_hand(node, probabilities):
        while "class" not in node:
            shares, rule = probabilities[node["question"]], node["if"]
            holds = shares[rule["answer"]] > rule["over"] * shares[rule["times_as_likely_as"]]
            node = node["then" if holds else "else"]
        return node["class"]

    class Noting(Biased):
        async def ask(self, request):
            reply = await super().ask(request)
            question = request.text.split(" Choose")[0]
            seen.setdefault(request.picture.id, {})[question] = dict(
                zip(request.choices, reply.likelihoods, strict=True)
            )
            return reply

    seen, values = {}, yaml.safe_load(grown.read_text())
    rows = myopia.load_classifier(grown, Noting(noise=2)).predict("colours")
    assert rows["prediction"].tolist() == [
        by_hand(values["grown_tree"]["tree"], seen[image]) for image in rows["image"]
    ]

    values["grown_tree"]["tree"] = {
        "question": "Is it cool?",
        "if": {"answer": "yes", "over": 100},
        "then": {"class": "green"},
        "else": {"class": "red"},
    }
    grown.write_text(yaml.safe_dump(values))
    edited = myopia.load_classifier(grown, Biased()).predict("new/colours")
    assert edited["prediction"].tolist() == ["green"] * 4 + ["red"] * 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 3", "version: 4", "later release"),
        ("class: blue", "class: bleu", '"bleu" is not among the classes'),
        ("answer: 'yes'", "answer: 'maybe'", '"maybe" is no answer'),
        ("over: ", "over: -", "greater than 0"),
        ("over: ", "above: ", "above"),
        ("method: ", "version: 1\nmethod: ", "version"),
    ],
)
def test_a_slip_in_an_edited_tree_is_named(old, new, message, grown):
    assert old in grown.read_text()
    grown.write_text(grown.read_text().replace(old, new, 1))
    with pytest.raises(myopia.MyopiaError, match=message):
        myopia.load_classifier(grown, Biased())


def test_another_model_is_warned_of(grown, caplog):
    class Other(Biased):
        pass

    model = Other()
    classifier = myopia.load_classifier(grown, model)
    classifier.predict("new/colours/red/0.png")
    assert "fitted on Biased and not Other" in caplog.text


def test_only_a_fitted_method_can_be_kept(dataset):
    with pytest.raises(myopia.MyopiaError, match="fits nothing"):
        myopia.fit("tree", Biased(), dataset)


def test_predict_buys_a_photo_once_and_warns_of_other_settings(dataset, tmp_path, caplog):
    with Endpoint(Oracle.for_colours(tmp_path)) as endpoint:
        model = {"id": "toy", "base_url": endpoint.url}
        myopia.fit("tree_learned", model, dataset).save("c.yaml")
        myopia.load_classifier("c.yaml", model).predict("new/colours")
        bought = len(endpoint.bodies)
        myopia.load_classifier("c.yaml", model).predict(tmp_path / "new/colours")
        assert (len(endpoint.bodies), "fitted with another" in caplog.text) == (bought, False)
        myopia.load_classifier("c.yaml", model | {"extra_body": {"seed": 1}}).predict("new/colours")
    assert "fitted with another extra_body" in caplog.text
