"""No command loses what was in the file that it is told to write."""

from pathlib import Path
from unittest.mock import patch

import pytest
from toy import TRAITS, cli, write_config

import myopia
from myopia.report import images


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("run --dataset colours --method zero_shot {where} --out", "mine.jsonl"),
        ("fit --dataset colours --method tree_key --traits traits.csv --limit 4 {where} --out", "mine.yaml"),
        ("evaluate tree.yaml --dataset colours --method tree {where} --out", "mine.jsonl"),
        ("predict tree.yaml colours --method tree {where} --out", "mine.csv"),
        ("predict tree.yaml colours --method tree {where} --out", "mine.xlsx"),
        ("predict tree.yaml colours --method tree {where} --out p.csv --report", "mine.html"),
        ("tree repair tree.yaml --dataset colours --limit 4 {where} --out", "mine.yaml"),
        ("tree draw tree.yaml --out", "mine.png"),
        ("tree draw tree.yaml --couplets --out", "mine.tex"),
        ("dataset check colours --out", "mine.html"),
    ],
)
def test_what_was_there_is_kept_beside_it_and_the_command_can_be_run_twice(line, file, endpoint, caplog):
    Path("traits.csv").write_text(TRAITS)
    file = Path(file)
    file.write_text("a week of work")
    for _ in range(2):
        cli(f"{line.format(where=f'--model toy --base-url {endpoint.url}')} {file}")
    kept = file.with_stem("mine.old-1")
    assert (kept.read_text(), f"kept as {kept}" in caplog.text) == ("a week of work", True)
    assert file.read_bytes() != kept.read_bytes()
    assert file.suffix in (".xlsx", ".html") or not file.with_stem("mine.old-2").exists()


def test_a_run_that_grows_leaves_no_earlier_file_and_one_that_fails_at_once_changes_nothing(endpoint):
    line = f"run --dataset colours --method zero_shot --model toy --base-url {endpoint.url} --out run.jsonl"
    cli(f"{line} --limit 4")
    cli(line)
    whole = Path("run.jsonl").read_text()
    with pytest.raises(myopia.MyopiaError, match="used up"):
        cli(f"{line} --temperature 1 --price 1000,0 --budget 0")
    assert ([path.name for path in Path().glob("run*")], Path("run.jsonl").read_text()) == (
        ["run.jsonl"],
        whole,
    )


@pytest.mark.parametrize("private", [True, False])
def test_a_report_embeds_no_photo_that_a_private_sheet_lists_from_elsewhere(private, model, tmp_path):
    Path("sheets").mkdir()
    Path("sheets/labels.csv").write_text(
        "image,label\n../colours/red/0.png,red\n../colours/blue/0.png,blue\n"
    )
    write_config(
        tmp_path,
        models={"toy": model},
        datasets={"mine": {"labels": "sheets/labels.csv", "private": private}},
    )
    made, thumbnail = [], images.thumbnail
    with patch.object(images, "thumbnail", lambda *given: made.append(given) or thumbnail(*given)):
        cli("predict tree.yaml colours/red --model toy --configfile my.yaml --out out.csv --report out.html")
    assert bool(made) != private
