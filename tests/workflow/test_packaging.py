import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from toy import REPOSITORY, environment

CONDA_NAMES = {"huggingface-hub": "huggingface_hub", "matplotlib": "matplotlib-base", "torch": "pytorch"}
PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("name", "extra"), [("myopia", []), ("local", PROJECT["optional-dependencies"]["local"])]
)
def test_conda_environments_are_in_step_with_the_package(name, extra):
    conda = yaml.safe_load((REPOSITORY / f"envs/{name}.yaml").read_text())
    *packages, pip = conda["dependencies"]
    listed = {(each.name, each.specifier) for each in map(Requirement, [*packages, *pip["pip"]])}
    required = [
        Requirement(text)
        for text in [
            *PROJECT["dependencies"],
            *extra,
            "aiohttp",
            "pip",
            f"python{PROJECT['requires-python']}",
        ]
    ]
    assert listed == {
        (CONDA_NAMES.get(r.name, r.name), r.specifier) for r in required if r.name != "snakemake"
    }
    assert conda["channels"] == ["conda-forge"]


def test_the_lock_is_portable_and_current():
    text = (REPOSITORY / "uv.lock").read_text()
    assert set(re.findall(r'(?:url|registry|path) = "(?:https://)?([^/"]*)', text)) == {
        "pypi.org",
        "files.pythonhosted.org",
    }
    locked = {package["name"]: package.get("version") for package in tomllib.loads(text)["package"]}
    for requirement in map(Requirement, PROJECT["dependencies"]):
        assert locked[requirement.name] in requirement.specifier


def test_the_wheel_runs_read_only_in_a_path_with_spaces_and_as_a_module(tmp_path, colours, endpoint):
    uv = shutil.which("uv", path=str(REPOSITORY / ".venv/uv/bin")) or shutil.which("uv")
    if uv is None:
        pytest.skip("needs uv to build the wheel")
    home, work = tmp_path / "my env", tmp_path / "my work"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, REPOSITORY], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    install = [
        uv,
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--python",
        home / "bin/python",
        *tmp_path.glob("*.whl"),
    ]
    subprocess.run(install, check=True)
    # The dependencies are borrowed. A path in a .pth file does not bring that folder's own editable install.
    [site] = home.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    subprocess.run(["chmod", "-R", "a-w", home], check=True)
    installed = {path for path in home.rglob("*") if "__pycache__" not in path.parts}
    work.mkdir()

    def run(*arguments):
        done = subprocess.run(arguments, cwd=work, env=environment(), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    command = home / "bin/myopia"
    assert run(home / "bin/python", "-c", "import myopia; print(myopia.workflow_root())").startswith(
        str(home)
    )
    small = "studies={starter: {conditions: [zero_shot_named, tree], datasets: [starter-fashion]}}"
    assert "Fashion-MNIST" in run(command, "workflow", "tables", "--cores", "4", "--config", small)
    run(command, "init")
    assert re.search(r"my-model +zero_shot +200 ", run(command, "plan", "--configfile", "myopia.yaml"))
    model = ["--model", "toy", "--base-url", endpoint.url, "--out", "run.jsonl"]
    run(command, "run", "--dataset", "../colours", "--method", "zero_shot", *model)
    assert len((work / "run.jsonl").read_text().splitlines()) == 12

    manual = (REPOSITORY / "docs/running-anywhere.md").read_text()
    (work / "Snakefile").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    run(home / "bin/python", "-m", "snakemake", "bench_predictions", "--cores", "4")
    assert Path(work, "bench/results/mine/predictions/starter-mnist.parquet").is_file()
    assert {path for path in home.rglob("*") if "__pycache__" not in path.parts} == installed
    subprocess.run(["chmod", "-R", "u+w", home], check=True)
