"""After any edits, failures, interruptions and partial targets, every result is that of a fresh build.

Each kind of edit gets one round. MYOPIA_ROUNDS adds rounds of several edits, and MYOPIA_SEED sets the seed.
"""

import contextlib
import os
import random
import shutil
import time
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pytest
from endpoint import Endpoint
from toy import environment, workflow
from workflow.edits import EDITS, HEADLINE, Moody, Project, copy_without_results
from workflow.modelled import TABLES, Modelled

from myopia.io.paths import draft_file


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("MY_KEY", "sk-dummy-0123456789abcdef")
    with Endpoint(Moody()) as endpoint:
        yield Project(endpoint, random.Random(os.environ.get("MYOPIA_SEED", "0")))


def nothing(project):
    pass


def run_without_the_key(project):
    with patch.dict(os.environ, MY_KEY=""):
        Modelled(HEADLINE).build()


def run_only_the_fetch(project):
    Modelled("fetch").build()


def run_only_one_shard(project):
    Modelled(f"results/shards/mine/colours/toy/tree.1of{project.study.get('shards', 1)}.jsonl").build()


def run_only_to_the_predictions(project):
    Modelled("predictions").build()


def kill(project):
    Modelled(HEADLINE).build(killed_in=project.chance.choice(["fetch", "buy", "infer", "merge"]))


UPSETS = [run_without_the_key, run_only_the_fetch, run_only_one_shard, run_only_to_the_predictions, kill]


def tables():
    found = {name: Path(f"results/mine/tables/{name}.csv").read_text() for name in TABLES}
    return found | {"decisions": pd.read_parquet("results/mine/decisions/colours.parquet").to_csv()}


def results(project):
    """Of the workflow, then of `fit`, and of `run` into the file that it wrote before."""
    project.build()
    found, asked = tables(), len(project.endpoint.bodies)
    project.fit()
    if not Path("recorded").exists():
        assert len(project.endpoint.bodies) == asked, "fit bought what the study has"
    project.run()
    lines = sorted(Path("run.jsonl").read_text().splitlines())
    return found | {"run": lines, "fit": Path("fitted.json").read_text()}


def test_no_sequence_of_edits_and_upsets_leaves_a_stale_number(project):
    chance, done = project.chance, []
    upsets = [nothing, *UPSETS]
    # An edit is alone in its round, since another one would hide that it had gone unseen.
    rounds = [([name], upsets[i % len(upsets)]) for i, name in enumerate(chance.sample(EDITS, len(EDITS)))]
    for _ in range(int(os.environ.get("MYOPIA_ROUNDS", "0"))):
        rounds.append((chance.sample(EDITS, 2), chance.choice(upsets)))
    results(project)
    for edits, upset in rounds:
        project.build()  # takes in what `run` has bought
        for name in edits:
            project.edit(name)
        upset(project)
        done += [*edits, upset.__name__]
        kept, asked = results(project), len(project.endpoint.bodies)
        with contextlib.chdir(copy_without_results("fresh")):
            assert kept == results(project), done
        assert len(project.endpoint.bodies) == asked, done
    assert set(done) == {*EDITS, *(upset.__name__ for upset in upsets)}


def test_snakemake_reruns_what_its_model_does(project):
    """Two copies of one project get the same edits. Snakemake builds the one, and the model the other."""
    project.dataset["questions"] = {"draft": "toy"}
    project.study["conditions"] = ["pool_learned"]
    project.save()
    folders = real, modelled = copy_without_results("real"), Path.cwd()

    def build_both(target=HEADLINE, has_key=True):
        """Gives the steps that wrote their outputs."""
        with patch.dict(os.environ, {} if has_key else {"MY_KEY": ""}):
            model, began = Modelled(target), time.time()
            expected = {job.name for job in model.to_run()}
            failed = model.build()
            workflow(target, cwd=real, ok=not failed, env=environment())
        written = [
            [
                job
                for job in model.jobs
                if (file := folder / job.name).exists() and file.stat().st_ctime > began
            ]
            for folder in folders
        ]
        assert written[0] == written[1]
        assert failed or {job.name for job in written[0]} == expected
        return [job.plan.step for job in written[0]]

    def in_both(change):
        for folder in folders:
            with contextlib.chdir(folder):
                change()

    def edit_the_draft():
        shutil.copy2(draft_file("questions", "colours"), "backup")
        draft_file("questions", "colours").write_text("questions: [Is it cool?]\n")

    tomorrow = int(time.time()) + 86400
    in_both(lambda: os.utime("tree.yaml", (tomorrow, tomorrow)))
    assert build_both() == ["draft", "fetch", "buy", "infer", "merge", "tables"]
    assert build_both() == []
    assert (real / "tree.yaml").stat().st_mtime == tomorrow

    in_both(edit_the_draft)
    assert build_both(has_key=False) == ["fetch"]
    in_both(lambda: Path("backup").replace(draft_file("questions", "colours")))
    assert build_both() == ["fetch", "buy", "infer", "merge", "tables"]
    with contextlib.chdir(real):
        from_snakemake = tables()
    with contextlib.chdir(modelled):
        assert tables() == from_snakemake
