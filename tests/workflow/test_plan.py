"""What reruns a job."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from toy import REPOSITORY, environment, write_config

from myopia.cli.given import config_from
from myopia.config.loading import load_config
from myopia.config.schema import HARMLESS, RESULTS, ModelConfig
from myopia.errors import MyopiaError
from myopia.workflow.planning.jobs import JobNeeds
from myopia.workflow.planning.lifecycle import names_to_lock
from myopia.workflow.planning.plan import Plan
from myopia.workflow.planning.settings import values_of
from myopia.workflow.planning.states import PACKAGE, files_run_by, note_as_written, outside_changes


def fingerprints(colours, model=None, **study):
    entry = {"id": "toy", "base_url": "http://127.0.0.1:9/v1"} | (model or {})
    study = {"datasets": ["colours"], "models": ["toy"]} | study
    config = load_config(
        {"models": {"toy": entry}, "datasets": {"colours": colours}, "studies": {"s": study}}
    )
    plan = Plan(config, JobNeeds(config, on_cluster=lambda: False, whole_studies=lambda: True))
    jobs = {"fetch": ("s", "colours"), "infer": ("s", "colours", "toy", "tree", "1of1"), "tables": ("s",)}
    return {step: plan.job(step, *names).fingerprint for step, names in jobs.items()}


@pytest.mark.parametrize(
    ("change", "reruns"),
    [
        ({"model": {"concurrency": 3, "budget": 5, "api_key_env": "OTHER"}}, []),
        ({"model": {"title": "Toy"}}, ["tables"]),
        ({"model": {"extra_body": {"seed": 1}}}, ["infer", "tables"]),
        ({"limit": 4}, ["fetch", "infer", "tables"]),
    ],
)
def test_a_key_reruns_what_it_touches(change, reruns, colours):
    before, after = fingerprints(colours), fingerprints(colours, **change)
    assert [step for step in before if before[step] != after[step]] == reruns


def test_a_new_key_is_watched_unless_it_is_declared_harmless():
    class Extended(ModelConfig):
        novel: int = 0

    assert values_of(Extended(id="a", novel=1, timeout=9), (HARMLESS, RESULTS)) == {"id": "a", "novel": 1}


@pytest.mark.parametrize("step", ["fetch", "buy", "infer", "draft"])
def test_the_code_of_tables_and_the_report_reruns_no_inference(step):
    names = {str(path.relative_to(PACKAGE)) for path in files_run_by(step) if path.is_relative_to(PACKAGE)}
    assert [name for name in names if name.startswith(("analysis", "figures", "report", "tables"))] == []
    assert REPOSITORY / "prompts/default.yaml" in files_run_by(step)


@pytest.mark.parametrize(
    ("step", "modules"),
    [
        ("infer", ["workflow.asking", "drafting.files", "methods.grown"]),
        ("tables", ["workflow.merge", "tables.build"]),
        ("report", ["report.study_report"]),
    ],
)
def test_a_steps_digest_covers_all_that_python_would_import(step, modules):
    import grimp

    graph = grimp.build_graph("myopia", exclude_type_checking_imports=True, cache_dir=None)
    files = (path for path in files_run_by(step) if path.is_relative_to(PACKAGE))
    covered = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in files}
    for module in (f"myopia.{name}" for name in modules):
        imported = {module} | graph.find_upstream_modules(module)
        assert {name for name in imported if not {name, f"{name}.__init__"} & covered} == set()
    assert (PACKAGE / "report/style.css" in files_run_by(step)) == (step == "report")


def test_a_jobs_own_replies_change_no_state_and_any_other_change_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := Path("journal")).mkdir()
    states = [outside_changes(folder)]
    (folder / "own.jsonl").write_text("a\n")
    note_as_written([folder / "own.jsonl"])
    assert outside_changes(folder) == states[0]
    for change in (
        lambda path: path.write_text("ab\n"),
        Path.unlink,
        lambda path: path.with_stem("theirs").touch(),
    ):
        change(folder / "own.jsonl")
        states.append(outside_changes(folder))
    assert len(set(states)) == 4


def test_a_rule_reads_the_input_that_a_user_gives_it(colours, tmp_path):
    Path("other.yaml").write_text(Path("tree.yaml").read_text().replace("Is it warm?", "Is it hot?"))
    study = {"datasets": ["colours"], "models": ["smolvlm-500m"]}
    write_config(tmp_path, datasets={"colours": colours}, studies={"mine": study})
    Path("Snakefile").write_text(
        f'configfile: "my.yaml"\nmodule bench:\n    snakefile: "{REPOSITORY}/Snakefile"\n    config: config\n'
        'use rule * from bench\nuse rule fetch_dataset from bench with:\n    input: tree="other.yaml"\n'
    )
    command = [sys.executable, "-m", "snakemake", "fetch", "--cores", "1"]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Is it hot?" in Path("results/mine/inputs/colours.json").read_text()


@pytest.mark.parametrize(
    ("targets", "names"),
    [
        ([], ["the study a"]),
        (["tables"], ["the study a"]),
        (["results/b/headline.txt"], ["the drafts of drafted", "the study b"]),
        (["results/shards/b/x", "fetch"], ["the drafts of drafted", "the study a", "the study b"]),
    ],
)
def test_a_run_locks_only_what_it_may_write(targets, names, colours):
    datasets = {"colours": colours, "drafted": colours | {"tree": {"draft": "toy"}}}
    studies = {"a": {"datasets": "colours", "models": "toy"}, "b": {"datasets": "drafted", "models": "toy"}}
    models = {"toy": {"id": "toy", "base_url": "http://127.0.0.1:9/v1"}}
    config = load_config({"study": "a", "models": models, "datasets": datasets, "studies": studies})
    assert names_to_lock(config, map(Path, targets)) == names


def test_several_files_follow_one_configfile_in_order(tmp_path):
    a, b = tmp_path / "a.yaml", tmp_path / "b.yaml"
    a.write_text("journal: first\npartial: true\n")
    b.write_text("journal: second\n")
    config = config_from([a], ["study=starter", str(b)])
    assert (Path(config.journal).name, config.partial, config.study) == ("second", True, ["starter"])
    with pytest.raises(MyopiaError, match="go after one --configfile"):
        config_from([a, a], [str(b)])


def test_only_two_files_know_snakemakes_internals():
    reaches_in = re.compile(
        r"^ *(from|import) snakemake\b(?!\.utils)|(?<![\w/.])(self\.)?_?workflow\.(?!rst)\w", re.M
    )
    files = [*PACKAGE.rglob("*.py"), REPOSITORY / "Snakefile", *REPOSITORY.glob("workflow/rules/*.smk")]
    found = {path.name for path in files if reaches_in.search(path.read_text())}
    assert found == {"internals.py", "watch.py"}
