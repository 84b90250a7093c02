"""After any edits, failures, interruptions and partial targets, the tables are those of a fresh build.

MYOPIA_ROUNDS sets the length of the random sequence, and MYOPIA_SEED its seed.
"""

import contextlib
import json
import os
import random
import shutil
import signal

import pandas as pd
from endpoint import Endpoint, texts
from PIL import Image
from toy import COLOURS, environment, make_colours, start, wait_until, workflow, write_config

WITH_KEY = environment(MY_KEY="sk-dummy-0123456789abcdef")
ONE_FILE = "results/mine/headline.txt"
LONG_AGO = (10**9, 10**9)


def arbitrary_reply(body):
    """Any change to a request changes its reply, so that a stale one shows."""
    chance = random.Random(json.dumps(body, sort_keys=True))
    prompt = texts(body)[-1]
    answers = ["sky", "lawn"] if "lawn" in prompt else ["yes", "no"] if "yes" in prompt else list("0123")
    return f"{chance.choice(answers)} #{'x' * chance.randrange(99)}"


class Project:
    def __init__(self, folder, url, chance):
        self.folder, self.chance, self.count = folder, chance, 0
        self.dataset = make_colours(folder, per_class=2) | {
            "questions": "pool.yaml",
            "prompts": "prompts.yaml",
        }
        self.model = {"id": "toy", "base_url": url, "api_key_env": "MY_KEY"}
        self.study = {
            "datasets": ["colours"],
            "models": ["toy"],
            "conditions": ["tree", "pool_learned"],
            "recorded": "recorded",
        }
        (folder / "pool.yaml").write_text("questions: [Is it cool?]\n")
        (folder / "prompts.yaml").write_text("tree_node: '{question} {answers}'\n")
        self.save()

    def save(self):
        write_config(
            self.folder,
            models={"toy": self.model},
            datasets={"colours": self.dataset},
            studies={"mine": self.study},
        )

    def edit(self, name):
        self.count += 1
        getattr(self, name)()
        self.save()

    def _rewrite(self, file, old, new):
        """As `cp -p` or `unzip` would, leaving the file older than the results."""
        path = self.folder / file
        path.write_text(path.read_text().replace(old, new, 1))
        os.utime(path, LONG_AGO)

    def _some(self, pattern):
        return self.chance.choice(sorted(self.folder.glob(pattern)))

    def _other_replies(self):
        """Some journal file's lines, with other answers."""
        text = self._some("data/replies/toy/colours/*.jsonl").read_text()
        for one, other in [("yes #", "no #"), ("sky #", "lawn #")]:
            text = other.join(part.replace(other, one) for part in text.split(one))
        return text

    def change_id(self):
        self.model["id"] = f"toy-{self.count}"

    def change_extra_body(self):
        self.model["extra_body"] = {"seed": self.count}

    def change_price(self):
        self.model["price"] = {"input": self.count, "output": 1}

    def change_title(self):
        self.model["title"] = f"Toy {self.count}"

    def change_max_side(self):
        self.dataset["max_side"] = 39 - self.count % 20

    def change_limit(self):
        self.study["limit"] = 6 if self.study.get("limit") != 6 else 7

    def change_temperature(self):
        self.study["temperatures"] = [self.count / 100]

    def change_shards(self):
        self.study["shards"] = 3 - self.study.get("shards", 1)

    def change_conditions(self):
        self.study["conditions"] = sorted({*self.study["conditions"]} ^ {"zero_shot"})

    def replace_an_image(self):
        path = self._some("colours/*/*.png")
        Image.new("RGB", (30, 40), (self.count, 7, 7)).save(path)
        os.utime(path, LONG_AGO)

    def relabel_two_images(self):
        one, other = (self._some(f"colours/{name}/*.png") for name in self.chance.sample(sorted(COLOURS), 2))
        one.rename(other.with_name(f"a{self.count}.png"))
        other.rename(one.with_name(f"b{self.count}.png"))

    def edit_the_tree(self):
        self._rewrite("tree.yaml", "warm", "very warm")

    def edit_the_pool(self):
        self._rewrite("pool.yaml", "cool", "very cool")

    def edit_the_prompts(self):
        self._rewrite("prompts.yaml", "{question}", "Look. {question}")

    def copy_replies_in(self):
        (self.folder / f"data/replies/toy/colours/0{999 - self.count}.jsonl").write_text(
            self._other_replies()
        )

    def delete_a_journal_file(self):
        self._some("data/replies/toy/colours/*.jsonl").unlink()

    def edit_the_recorded_replies(self):
        (folder := self.folder / "recorded/toy/colours").mkdir(parents=True, exist_ok=True)
        (folder / "replies.jsonl").write_text(self._other_replies())

    def lose_snakemakes_records(self):
        shutil.rmtree(self.folder / ".snakemake")
        self.change_id()


EDITS = [name for name in vars(Project) if not name.startswith("_") and name not in ("save", "edit")]


def run_without_the_key(project, endpoint):
    with contextlib.suppress(AssertionError):  # it fails only if there is something to buy
        workflow("tables", cwd=project.folder, ok=False)


def run_only_the_fetch(project, endpoint):
    workflow("fetch", cwd=project.folder)


def run_only_one_shard(project, endpoint):
    shards = project.study.get("shards", 1)
    workflow(f"results/shards/mine/colours/toy/tree.1of{shards}.jsonl", cwd=project.folder, env=WITH_KEY)


def interrupt(project, endpoint):
    process = start(
        "workflow", "tables", "--cores", "4", "--configfile", "my.yaml", cwd=project.folder, env=WITH_KEY
    )
    asked = len(endpoint.bodies)
    wait_until(lambda: len(endpoint.bodies) > asked or process.poll() is not None)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, project.chance.choice([signal.SIGINT, signal.SIGKILL]))
    process.communicate()


UPSETS = [run_without_the_key, run_only_the_fetch, run_only_one_shard, interrupt]


def built(folder):
    tables = {path.name: path.read_text() for path in (folder / "results/mine/tables").iterdir()}
    return tables, pd.read_parquet(folder / "results/mine/decisions/colours.parquet").to_csv()


def assert_is_as_a_fresh_build(project, endpoint, target, history):
    workflow(target, cwd=project.folder, env=WITH_KEY)
    fresh = project.folder.with_name("fresh")
    shutil.rmtree(fresh, ignore_errors=True)
    shutil.copytree(project.folder, fresh, ignore=shutil.ignore_patterns("results", ".snakemake"))
    asked = len(endpoint.bodies)
    workflow(ONE_FILE, cwd=fresh, env=WITH_KEY)
    assert len(endpoint.bodies) == asked, history
    assert built(project.folder) == built(fresh), history


def test_no_sequence_of_edits_and_upsets_leaves_a_stale_number(tmp_path):
    chance = random.Random(os.environ.get("MYOPIA_SEED", "0"))
    # The reported faults come first. Further rounds take every kind of edit in turn.
    rounds = [
        (["change_id"], run_without_the_key, ONE_FILE),
        (["replace_an_image"], run_only_the_fetch, "tables"),
        (["copy_replies_in"], None, "tables"),
    ]
    edits = []
    while len(rounds) < int(os.environ.get("MYOPIA_ROUNDS", "4")):
        edits += chance.sample(EDITS, len(EDITS)) if len(edits) < 2 else []
        some = [edits.pop(0) for _ in range(chance.choice([1, 2]))]
        rounds.append((some, chance.choice([*UPSETS, None]), chance.choice(["tables", ONE_FILE])))
    with Endpoint(arbitrary_reply) as endpoint:
        project = Project(tmp_path / "project", endpoint.url, chance)
        workflow(ONE_FILE, cwd=project.folder, env=WITH_KEY)
        for number, (some, upset, target) in enumerate(rounds, start=1):
            for name in some:
                project.edit(name)
            if upset:
                upset(project, endpoint)
            assert_is_as_a_fresh_build(project, endpoint, target, rounds[:number])
        assert "Nothing to be done" in workflow(target, cwd=project.folder)
