"""Every setting and flag changes a request or a result, or is refused."""

import json
import shutil
from pathlib import Path

import pytest
from endpoint import completion, texts, with_logprobs
from toy import TRAITS, TREE, cli

import myopia
from myopia.cli import flags
from myopia.config.schema import HARMLESS, ImageConfig, ModelConfig, RunSettings
from myopia.records import read_records

# For each flag of `run`: a method on which it acts, and a value.
ACTING = {
    "limit": ("zero_shot", "4"),
    "repeats": ("zero_shot", "2"),
    "temperature": ("zero_shot", "0.2"),
    "sample": ("zero_shot", "b"),
    "matcher": ("tree", "card"),
    "priors": ("zero_shot_learned", "observed"),
    "fit_labels": ("zero_shot_learned", "model"),
    "fit_images": ("zero_shot_learned", "4"),
    "min_side": ("zero_shot", "64"),
    "max_side": ("zero_shot", "20"),
    "image_format": ("zero_shot", "png"),
    "detail": ("zero_shot", "low"),
    "image_first": ("tree", ""),
    "max_tokens": ("zero_shot", "7"),
    "extra_body": ("zero_shot", '{"seed":1}'),
    "service_tier": ("zero_shot", "flex"),
    "price": ("zero_shot", "1,1"),
    "tree": ("tree", "other.yaml"),
    "prompts": ("tree", "prompts.yaml"),
    "questions": ("pool_learned", "other-pool.yaml"),
    "traits": ("tree_key", "other.csv"),
    "descriptions": ("zero_shot_described", "other-descriptions.yaml"),
    "classes": ("zero_shot", "yellow,red,green,blue"),
    "only": ("zero_shot", "red,blue"),
    "per_class": ("zero_shot", "1"),
    "group_pattern": ("zero_shot", r"(\d)\.png"),
}
# These say where things are, or how a sheet or folder is read, and have tests of their own.
PLACES = {
    *(
        "images",
        "labels",
        "split",
        "fit_split",
        "image_column",
        "label_column",
        "group_column",
        "class_level",
    ),
    *("encoding", "release", "archive", "coco", "base_url", "backend", "provider", "dtype", "journal"),
    *("same_model", "dry_run", "study"),
}


def test_no_flag_or_setting_is_left_out_here():
    every = {*flags.READING, *flags.ASKING, *flags.EXPERIMENT}
    assert every - ACTING.keys() - PLACES - ModelConfig.marked(HARMLESS) == set()
    keys = {*RunSettings.model_fields, *ImageConfig.model_fields} - ACTING.keys()
    assert keys == {"temperatures", "format", "first", "image", "limits", "trees", "fit_first"}


@pytest.fixture
def outcome(colours, endpoint):
    files = {
        "tree.yaml": f'prompt: "{{question}} Say {{choices}}."\n{TREE}',
        "other.yaml": TREE.replace("warm", "hot"),
        "prompts.yaml": 'tree_node: "Look hard. {question} {answers}"',
        "pool.yaml": "- Is it warm?",
        "other-pool.yaml": "- Is it bright?",
        "traits.csv": TRAITS,
        "other.csv": TRAITS.replace("warm", "hot"),
        "other-descriptions.yaml": Path("descriptions.yaml").read_text().replace("all", "very"),
    }
    for name, text in files.items():
        Path(name).write_text(text)
    shutil.copy("colours/red/0.png", "colours/red/9.png")
    words = {"yes": 0.5, "no": 0.1, "sky": 0.1, "lawn": 0.1, "red": 0.1, "blue": 0.05}
    endpoint.script = lambda body: with_logprobs(completion("yes"), ("yes", words))

    def run(method, more):
        endpoint.bodies.clear()
        shutil.rmtree("data/replies", ignore_errors=True)
        Path("run.jsonl").unlink(missing_ok=True)
        dataset = (
            "--tree tree.yaml --questions pool.yaml --traits traits.csv --descriptions descriptions.yaml"
        )
        where = f"--model toy --base-url {endpoint.url} --limit 8"
        cli(f"run --dataset colours {dataset} --method {method} {where} --out run.jsonl {more}")
        records = read_records(Path("run.jsonl"))
        results = [record.model_dump_json(exclude={"marks", "mark_kinds"}) for record in records]
        return sorted(map(json.dumps, endpoint.bodies)), sorted(results)

    return run


@pytest.mark.slow
@pytest.mark.parametrize("flag", ACTING)
def test_a_flag_changes_a_request_or_a_result(flag, outcome):
    method, value = ACTING[flag]
    plain, changed = outcome(method, ""), outcome(method, f"--{flag.replace('_', '-')} {value}")
    only_results = ("sample", "matcher", "priors", "fit_labels", "price", "group_pattern")
    assert plain[flag in only_results] != changed[flag in only_results]


@pytest.mark.parametrize(
    ("method", "flag"),
    [
        ("zero_shot_scored", "--temperature 1"),
        ("zero_shot_scored", "--repeats 2"),
        ("zero_shot_scored", "--image-first"),
        ("tree_constrained", "--matcher card"),
        ("tree", "--priors observed"),
        ("tree", "--fit-images 4"),
        ("all_traits", "--fit-labels model"),
        ("zero_shot", "--prompts prompts.yaml"),
        ("tree_key", "--prompts prompts.yaml"),
        ("tree", "--dtype float16"),
    ],
)
def test_a_flag_that_would_change_nothing_is_refused(method, flag, outcome, endpoint):
    with pytest.raises(myopia.MyopiaError, match=r"has no effect|only for `backend: local`"):
        outcome(method, flag)
    assert endpoint.bodies == []


@pytest.mark.parametrize("key", [{"shards": 2}, {"reference": True}, {"image": {"detail": "low"}}])
def test_python_refuses_a_key_that_would_change_nothing(key, dataset):
    with pytest.raises(myopia.MyopiaError, match="has no effect"):
        myopia.run("tree", {"id": "m", "backend": "local"}, dataset, **key)


def test_a_users_prompt_wins_over_the_trees_own(model, endpoint):
    Path("prompts.yaml").write_text('tree_node: "Look hard. {question} {answers}"')
    endpoint.script = lambda body: "yes"
    myopia.run("tree", model, myopia.load_dataset("starter-fashion", prompts="prompts.yaml"), limit=2)
    assert {texts(body)[0][:10] for body in endpoint.bodies} == {"Look hard."}


def test_a_path_is_never_one_of_the_papers_datasets(colours):
    Path("colours").rename("mnist")
    assert len(myopia.load_dataset(Path("./mnist"))) == len(myopia.load_dataset("./mnist")) == 12
    with pytest.raises(myopia.MyopiaError, match=r"write \./mnist"):
        myopia.load_dataset("mnist")


def test_clip_must_be_a_word_of_a_local_models_name():
    names = ["a/eclipse-vl", "clip/chat", "openai/clip-vit-base", "google/siglip2-base"]
    assert [ModelConfig(id=name, backend="local").embeds for name in names] == [False, False, True, True]
