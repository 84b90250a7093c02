"""The requests on the wire, against the paper's protocol."""

import base64
import io
import json
import struct

import pytest
from endpoint import Endpoint, image_url, texts
from PIL import Image
from toy import TRAITS, Oracle, decoded

import myopia
from myopia.data import sampling
from myopia.methods.conditions import CONDITIONS
from myopia.methods.lookup import method_of

IMAGE = "IMAGE"
DESCRIPTION = "A picture {with braces}."
ASKING = [name for name, about in CONDITIONS.items() if not about.needs_embeddings]
POOL = """\
questions:
  - Is it warm?
  - Is it bright?
  - {question: "Where is it seen?", answers: [sky, lawn]}
"""


def shape(body):
    return [
        (message["role"], [part["text"] if part["type"] == "text" else IMAGE for part in message["content"]])
        for message in body["messages"]
    ]


class Paper:
    """One CIFAR-10 image, with the texts that the protocol builds from the release's files."""

    def __init__(self, shared):
        prompts = shared / "release/prompts"
        self.dataset = myopia.load_dataset("cifar10", release=shared / "release", archive=shared / "archive")
        self.templates = json.loads((prompts / "templates.json").read_text())
        self.classes = ", ".join(f"{label}: {name}" for label, name in self.dataset.classes.items())
        zero_shot = json.loads((prompts / "CIFAR-10/zs_prompts.json").read_text())["prompts"]
        self.zero_shot = [prompt.replace("{class_names_str}", self.classes) for prompt in zero_shot]
        self.descriptions = json.loads((prompts / "CIFAR-10/classes_description.json").read_text())[
            "short_description"
        ]
        self.describe = (shared / "archive/MYOPIA/prompts/describe_image.txt").read_bytes().decode()

    def run(self, condition):
        with Endpoint(lambda _: "0") as endpoint:
            model = {"id": "m", "base_url": endpoint.url, "concurrency": 1, "earlier_urls": "any"}
            self.label = int(
                myopia.run("zero_shot", model, self.dataset, limit=1, journal="look")["label"][0]
            )
            self.path = self.dataset.tree.true_path(self.label)
            self.asks = [f"{node.text} Choose one of these answers: ['yes', 'no']." for node, _ in self.path]
            endpoint.bodies, endpoint.script = [], Oracle(self.dataset.tree, lambda _: self.label)
            myopia.run(condition, model, self.dataset, limit=1)
        self.bodies = endpoint.bodies
        return [shape(body) for body in endpoint.bodies]

    def about(self, labels):
        kept = {label: text for label, text in self.descriptions.items() if int(label) in labels}
        return f"Description of the classes: {json.dumps(kept)}"

    def chat(self, opening, depth):
        turns = [
            [("user", [ask]), ("assistant", [answer])]
            for ask, (_, answer) in zip(self.asks, self.path, strict=True)
        ]
        return [
            *opening,
            *(message for turn in turns[:depth] for message in turn),
            ("user", [self.asks[depth]]),
        ]

    def settings(self):
        return {
            json.dumps({k: v for k, v in body.items() if k not in ("model", "messages")})
            for body in self.bodies
        }


@pytest.fixture
def paper(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Paper(shared)


def user(*parts):
    return [("user", [*parts, IMAGE])]


def capped(tokens):
    return {json.dumps({"max_tokens": tokens, "temperature": 0.7})}


def test_single_requests(paper):
    assert paper.run("prompt_sweep") == [user(prompt) for prompt in paper.zero_shot]
    assert paper.settings() == capped(100)
    assert paper.run("zero_shot") == [], "prompt 0 of the sweep is the zero-shot request"
    assert paper.run("cot") == [user(paper.templates["cot"].replace("{class_names_str}", paper.classes))]
    assert paper.settings() == capped(300)


def test_described_conditions_share_one_description(paper):
    expected = user(f"Image description:{DESCRIPTION}", paper.about(range(10)), paper.zero_shot[0])
    assert paper.run("zero_shot_described") == [user(paper.describe), expected]
    assert paper.settings() == capped(100)
    preface = f"Image description: {DESCRIPTION}"
    sent = paper.run("tree_described")
    assert sent == [
        user(preface, paper.about(node.labels), ask)
        for (node, _), ask in zip(paper.path, paper.asks, strict=True)
    ]
    assert paper.run("tree_described_2025") == [
        user(preface, paper.about(range(10)), ask) for ask in paper.asks
    ]
    assert paper.settings() == {'{"max_tokens": 100}'}


def test_walks(paper):
    assert paper.run("tree") == [user(ask) for ask in paper.asks]
    assert paper.settings() == capped(100)
    opening = [("system", [paper.templates["tree_system_instruction"]]), ("user", [IMAGE])]
    assert paper.run("tree_history") == [paper.chat(opening, depth) for depth in range(len(paper.path))]
    steps = [f"Q: {node.text} A: {answer}" for node, answer in paper.path]
    expected = [
        user("Previous questions and answers:", *steps[:depth], ask) for depth, ask in enumerate(paper.asks)
    ]
    assert paper.run("tree_history_2025") == expected
    assert paper.settings() == {'{"max_tokens": 100}'}


def test_probes(paper):
    sent = paper.run("label_probe")
    system = paper.templates["label_conditioned_system"].format(class_name=paper.dataset.classes[paper.label])
    own = [messages for messages in sent if messages[0] == ("system", [system])]
    assert own == [paper.chat([("system", [system])], depth) for depth in range(len(paper.path))]
    assert (len(sent), paper.settings()) == (35, capped(30))
    plain = [user(ask) for ask in paper.asks]
    assert (paper.run("image_probe"), paper.settings()) == (plain, capped(30))
    listed = [
        user(f"The full set of possible final classes is: {paper.classes}. {ask}") for ask in paper.asks
    ]
    assert (paper.run("global_list_probe"), paper.settings()) == (plain + listed, capped(30))
    numbered = [
        user(paper.templates["tree_node_numbered"].format(question=n.text, options="1. yes\n2. no"))
        for n, _ in paper.path
    ]
    assert (paper.run("numbered_probe"), paper.settings()) == (plain + numbered, capped(30))


def test_every_row_names_a_method_and_a_sample_that_exist():
    for condition in CONDITIONS.values():
        assert method_of(condition)
        assert condition.images is None or hasattr(sampling, condition.images)


@pytest.mark.parametrize("condition", ASKING)
def test_an_oracle_scores_full_marks_unless_the_questions_are_irrelevant(condition, colours, model, tmp_path):
    (tmp_path / "pool.yaml").write_text(POOL)
    (tmp_path / "traits.csv").write_text(TRAITS)
    dataset = myopia.load_dataset(
        colours.pop("images"), questions="pool.yaml", traits="traits.csv", **colours
    )
    if condition == "tree_key_centred":
        with pytest.raises(myopia.MyopiaError, match="needs probabilities"):
            myopia.run(condition, model, dataset)
        return
    rows = myopia.run(condition, model, dataset)
    if CONDITIONS[condition].kind == "probe":
        assert [step["right"] for steps in rows["steps"] for step in steps] == [True] * 2 * len(rows)
    elif CONDITIONS[condition].control == "irrelevant":
        assert myopia.score(rows)["accuracy"].max() <= 25
    else:
        assert set(myopia.score(rows)["accuracy"]) == {100}


def test_probes_go_on_or_stop_after_a_wrong_answer_as_the_paper_does(dataset, endpoint, model):
    endpoint.script = lambda _: "no"
    lengths = {
        probe: myopia.run(probe, model, dataset).query("label == 3")["steps"].map(len).max()
        for probe in ("label_probe", "image_probe", "global_list_probe")
    }
    assert lengths == {"label_probe": 2, "image_probe": 2, "global_list_probe": 1}


def test_the_image_is_a_default_jpeg_unless_the_study_says_otherwise(dataset, endpoint, model):
    image_id = myopia.run("zero_shot", model, dataset, limit=1)["image_id"][0]
    expected = io.BytesIO()
    Image.open(f"colours/{image_id}").save(expected, "JPEG")
    assert (
        image_url(endpoint.bodies[0])
        == f"data:image/jpeg;base64,{base64.b64encode(expected.getvalue()).decode()}"
    )
    settings = {"min_side": 64, "format": "png", "detail": "low", "first": True}
    rows = myopia.run("zero_shot", model, dataset, limit=1, image=settings)
    sent = endpoint.bodies[1]["messages"][0]["content"][0]["image_url"]
    assert (sent["detail"], decoded(sent["url"]).format, decoded(sent["url"]).width) == ("low", "PNG", 64)
    assert rows["variant"][0] == "min_side=64,format=png,detail=low,first"


def test_repeats_and_temperatures_are_independent_samples_of_one_description(dataset, endpoint, model):
    rows = myopia.run("zero_shot_described", model, dataset, temperatures=[0.7, 0], repeats=2)
    assert len(rows) == 48
    assert len(endpoint.bodies) == 48 + 12
    assert sum("Describe what" in texts(body)[0] for body in endpoint.bodies) == 12


def test_a_missing_piece_is_named_before_any_request(colours, endpoint, model):
    bare = myopia.load_dataset("colours")
    for condition, piece in [("tree", "a tree"), ("zero_shot_described", "class descriptions")]:
        with pytest.raises(myopia.MyopiaError, match=f"needs {piece}"):
            myopia.run(condition, model, bare)
    assert endpoint.bodies == []


def test_chils_picks_a_branch_first_and_embeds_everything_once(dataset):
    class Embedder:
        id = "embedder"
        asked = 0

        async def ask(self, request):
            self.asked += 1
            scores = {"a photo of a blue": 0.9, "a photo of a red": 0.5, "Is it warm? yes": 0.3}
            value = 1.0 if request.picture else scores.get(request.text, 0.1)
            return myopia.Reply(embedding=base64.b64encode(struct.pack("<f", value)).decode())

    embedder = Embedder()
    assert set(myopia.run("clip", embedder, dataset)["prediction"]) == {0}
    assert set(myopia.run("chils", embedder, dataset)["prediction"]) == {2}
    assert embedder.asked == 12 + 4 + 2
