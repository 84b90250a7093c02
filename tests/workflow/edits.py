"""A small project, and every kind of thing that a user may do to it between two builds."""

import contextlib
import json
import os
import random
import re
import shutil
import time
from pathlib import Path

from endpoint import completion, texts, with_logprobs
from PIL import Image
from toy import COLOURS, make_colours, write_config
from typer.main import get_command
from workflow.modelled import Modelled, as_a_new_process

from myopia.cli.main import application
from myopia.io.paths import draft_file

HEADLINE = "results/mine/headline.txt"
LONG_AGO = 10**9
MYOPIA = get_command(application())


def command(line):
    with as_a_new_process():
        MYOPIA.main([*line.split(), "--configfile", "my.yaml"], standalone_mode=False)


def copy_without_results(name):
    """The current folder's inputs and journal, in a folder beside it."""
    folder = Path.cwd().with_name(name)
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(".", folder, ignore=shutil.ignore_patterns("results", ".snakemake", "run.jsonl"))


class Moody:
    """Any change to a request changes its reply, so that a stale one shows. So does a change of mood."""

    def __init__(self):
        self.moods = {"text": 0, "logprobs": 0}

    def __call__(self, body):
        words, shares = (
            random.Random(json.dumps([mood, body], sort_keys=True)) for mood in self.moods.items()
        )
        prompt = texts(body)[-1]
        if "Reply with JSON" in prompt:
            return json.dumps(self._draft(prompt, f"Is it like {words.randrange(10**6)}?"))
        answers = ["sky", "lawn"] if "lawn" in prompt else ["yes", "no"] if "yes" in prompt else list("0123")
        answer = words.choice(answers)
        reply = completion(f"{answer}{'!' * words.randrange(99)}")
        listed = {each: shares.uniform(0.01, 1 / len(answers)) for each in answers}
        return with_logprobs(reply, (answer, listed)) if body.get("logprobs") else reply

    def _draft(self, prompt, question):
        if prompt.startswith("You judge"):
            scores = ("candidate", "clarity", "completeness", "visual_relevance", "logical_grouping")
            return {"evaluations": [dict.fromkeys([*scores, "even_split"], 1)]}
        if "The pool already has" in prompt:
            question = re.search(r'already has: \["(.*?)"|$', prompt)[1] or question
            return {"questions": [{"question": question, "answers": ["yes", "no"]}]}
        ids = [int(label) for label in json.loads(re.search(r"these classes: (\{.*\})", prompt)[1])]
        answers = [{"key": "yes", "value": ids[::2]}, {"key": "no", "value": ids[1::2]}]
        return {"questions": [{"question": question, "answers": answers}]}


class Commands:
    """A project in the current folder."""

    def __init__(self, endpoint, chance):
        self.endpoint, self.chance, self.count = endpoint, chance, 0
        self.dataset = make_colours(Path(), per_class=2) | {
            "questions": "pool.yaml",
            "prompts": "prompts.yaml",
        }
        self.model = {"id": "toy", "base_url": endpoint.url, "api_key_env": "MY_KEY"}
        self.study = {
            "datasets": ["colours"],
            "models": ["toy"],
            "conditions": ["tree", "pool_learned"],
            "recorded": "recorded",
        }
        Path("pool.yaml").write_text("questions: [Is it cool?]\n")
        Path("prompts.yaml").write_text("tree_node: '{question} {answers}'\n")
        self.save()

    def save(self):
        write_config(
            Path(),
            models={"toy": self.model},
            datasets={"colours": self.dataset},
            studies={"mine": self.study},
        )

    def run(self):
        [temperature] = self.study.get("temperatures", [0.7])
        line = f"run --dataset colours --model toy --method tree --out run.jsonl --temperature {temperature}"
        command(line)

    def fit(self):
        limit = f"--limit {self.study['limit']}" if "limit" in self.study else ""
        command(f"fit --dataset colours --model toy --method pool_learned --out fitted.json {limit}")

    def build(self, target=HEADLINE):
        self.save()
        assert Modelled(target).build() == {}


class Project(Commands):
    """Each public method but `edit` is one kind of edit."""

    def edit(self, name):
        self.count += 1
        getattr(self, name)()
        self.save()

    @property
    def _journal(self):
        return Path("data/replies", self.model["id"])

    def _rewrite(self, file, old, new, dated=LONG_AGO):
        """By default as `cp -p` or `unzip` would, leaving the file older than the results."""
        text = Path(file).read_text()
        assert old in text
        Path(file).write_text(text.replace(old, new, 1))
        os.utime(file, (dated, dated))

    def _some(self, pattern):
        return self.chance.choice(sorted(Path().glob(pattern)))

    def _their_journal(self, mood):
        """A co-author has asked the same, and got other replies."""
        moods = self.endpoint.script.moods
        with contextlib.chdir(copy_without_results("theirs")):
            for folder in ("data/replies", "recorded"):
                shutil.rmtree(folder, ignore_errors=True)
            moods[mood] = self.count
            self.build("results/mine/bought/toy.txt")
            moods[mood] = 0
            return self._journal.resolve()

    def _forget_the_replies(self):
        """Then all that are used next are in the journal, and of the present mood."""
        for folder in (self._journal, "recorded"):
            shutil.rmtree(folder, ignore_errors=True)
        self._forget_the_run_file()

    def _forget_the_run_file(self):
        """Where the journal has lost all of a line's replies, `run` keeps the line and marks it."""
        Path("run.jsonl").unlink(missing_ok=True)

    def _edit_and_restore(self, key, draft):
        self.dataset[key] = {"draft": "toy"}
        self.build()
        shutil.copy2(draft, "backup")
        self._rewrite(draft, "Is it like", "Is it unlike", dated=time.time())
        self.build()
        Path("backup").replace(draft)

    # The config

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

    def change_how_images_are_sent(self):
        self.study["image"] = {"min_side": 41 + self.count}

    def change_limit(self):
        self.study["limit"] = 6 if self.study.get("limit") != 6 else 7

    def change_temperature(self):
        self.study["temperatures"] = [self.count / 100]

    def change_shards(self):
        self.study["shards"] = 3 - self.study.get("shards", 1)

    def change_conditions(self):
        self.study["conditions"] = sorted({*self.study["conditions"]} ^ {"zero_shot"})

    # The user's files

    def replace_an_image(self):
        path = self._some("colours/*/*.png")
        Image.frombytes("RGB", (30, 40), self.chance.randbytes(3600)).save(path)
        os.utime(path, (LONG_AGO, LONG_AGO))

    def relabel_two_images(self):
        one, other = (self._some(f"colours/{name}/*.png") for name in self.chance.sample(sorted(COLOURS), 2))
        one.rename(other.with_name(f"a{self.count}.png"))
        other.rename(one.with_name(f"b{self.count}.png"))

    def edit_the_tree(self):
        self.dataset["tree"] = "tree.yaml"
        self.build()
        self._rewrite("tree.yaml", "warm", "very warm")

    def edit_the_pool(self):
        self.dataset["questions"] = "pool.yaml"
        self.build()
        self._rewrite("pool.yaml", "cool", "very cool")

    def edit_the_traits(self):
        """Without `questions`, they are the pool."""
        Path("traits.csv").write_text(
            "class,Is it warm?,Is it pale?\nblue,no,no\ngreen,no,yes\nred,yes,no\nyellow,yes,yes\n"
        )
        self.dataset["traits"] = "traits.csv"
        self.dataset.pop("questions")
        self.build()
        self._rewrite("traits.csv", "pale", "very pale")

    def edit_the_prompts(self):
        self._rewrite("prompts.yaml", "{question}", "Look. {question}")

    def copy_from_another_time_zone(self):
        for path in Path().rglob("*"):
            os.utime(path, (time.time() + 3600,) * 2)

    # Drafts

    def edit_and_restore_a_drafted_pool(self):
        self._edit_and_restore("questions", draft_file("questions", "colours"))

    def edit_and_restore_a_drafted_tree(self):
        self._edit_and_restore("tree", draft_file("tree", "colours"))

    # The replies

    def copy_replies_in(self):
        lines = "".join(path.read_text() for path in sorted(self._their_journal("text").glob("*.jsonl")))
        (self._journal / f"0{999 - self.count}.jsonl").write_text(lines)

    def delete_a_journal_file(self):
        self._some(f"{self._journal}/*.jsonl").unlink()
        self._forget_the_run_file()

    def edit_the_recorded_replies(self):
        theirs = self._their_journal("text")
        shutil.rmtree("recorded", ignore_errors=True)
        shutil.copytree(theirs, "recorded/toy/colours")

    def merge_theirs(self, mood="text"):
        command(f"journal merge {self._their_journal(mood).parent} --theirs")

    def merge_theirs_that_differ_only_in_logprobs(self):
        self._forget_the_replies()
        self.build()
        before = set(self._journal.iterdir())
        self.merge_theirs("logprobs")
        assert set(self._journal.iterdir()) > before, "these were taken for the same replies"

    def merge_theirs_and_undo_it(self):
        self._forget_the_replies()
        self.build()
        before = set(self._journal.glob("*.jsonl"))
        self.merge_theirs()
        [merged] = set(self._journal.glob("*.jsonl")) - before
        self.build()
        self.run()
        merged.unlink()

    def buy_with_run_first(self):
        self.change_id()
        self.save()
        self.run()

    def lose_snakemakes_records(self):
        shutil.rmtree(".snakemake")
        self.change_id()


EDITS = [name for name in vars(Project) if not name.startswith("_") and name != "edit"]
