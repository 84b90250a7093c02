import asyncio
import base64
import io
import json
import re

import pytest
from own_data import put_images
from PIL import Image
from sample_images import png, put
from toy import myopia, workflow
from typer.testing import CliRunner

from myopia.cli.main import application
from myopia.config.loading import load_config
from myopia.workflow.overview import plan_text
from myopia.workflow.planning.settings import choose_studies


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (
        CliRunner().invoke(application(), ["dataset", "check", *arguments], catch_exceptions=False).output
    )


def test_check_lists_the_classes_and_shows_each_ones_own_images(check, tmp_path):
    for number in range(3):
        put(tmp_path / f"birds/<b>gull/{number}.png", png(250))
    put(tmp_path / "birds/owl/a.png", png(10))
    output = check("birds", "--show", "2", "--classes", "owl, <b>gull, wren")
    assert output.splitlines()[:2] == [
        "Dataset birds: 4 images in 3 classes",
        "  0: owl (1)   1: <b>gull (3)   2: wren (0)",
    ]
    assert "Warning: 1 class has no image, and a model may still choose it: 2: wren." in output
    page = (tmp_path / "birds.contact.html").read_text()
    assert "<b>" not in page
    shades = [
        [
            Image.open(io.BytesIO(base64.b64decode(data))).getpixel((0, 0))[0]
            for data in re.findall('base64,(.*?)"', row)
        ]
        for row in page.split("<section>")[1:]
    ]
    assert shades == [[10], [250, 250], []]


def test_each_setting_that_an_error_asks_for_is_a_flag(check, tmp_path):
    put_images(tmp_path / "pictures", "a.png", "b.png")
    put(tmp_path / "l.csv", "фото;вид;split\na;чайка;test\nb;сова;train".encode("cp1251"))
    flags = "--images pictures --image-column фото --label-column вид --split test --encoding cp1251"
    output = check("--dataset", "l.csv", *flags.split(), "--out", "sheet.html")
    assert "0: чайка (1)" in output
    assert 'the single class "чайка"' in output
    assert (tmp_path / "sheet.html").is_file()


def test_check_shows_the_groups_and_names_each_image_whose_url_is_gone(check, tmp_path, server, served):
    put(served / "0.png", png())
    put(served / "1.png", png())
    lines = [f"i{n},{server.url}/{n}.png,{'owl' if n < 9 else 'wren'},x" for n in range(10)]
    put(tmp_path / "l.csv", "\n".join(["id,image,label,site", *lines]))
    output = check("l.csv", "--only", "owl", "--group-column", "site")
    assert "2 images in 1 class and 1 group" in output
    assert re.findall(r"Gone: (i\d) http", output) == [f"i{n}" for n in range(2, 9)]
    assert "7 images are left out, since the URL is gone" in (tmp_path / "l.contact.html").read_text()


def test_run_takes_the_flags_and_says_what_was_read_first(endpoint, tmp_path):
    put_images(tmp_path / "d", "train/0/a.png", "train/1/a.png", "test/1/a.png")
    endpoint.script = lambda body: "owl"
    flags = "--dataset d --split test --classes gull,owl --method zero_shot_named --model m --out o.jsonl"
    output = myopia("run", *flags.split(), "--base-url", endpoint.url, cwd=tmp_path)
    assert output.startswith("Dataset d: 1 image in 2 classes\n  0: gull (0)   1: owl (1)\nWarning: ")
    record = json.loads((tmp_path / "o.jsonl").read_text())
    assert (record["image_id"], record["label"], record["prediction"]) == ("1/a.png", 1, 1)


def test_plan_says_what_was_read(colours, model):
    values = {
        "models": {"m": model},
        "datasets": {"d": colours},
        "studies": {"s": {"datasets": "d", "models": "m"}},
    }
    text = asyncio.run(plan_text(choose_studies(load_config(values))[0]))
    assert text.startswith("Dataset d: 12 images in 4 classes\n  0: ")


def test_the_workflow_reads_a_config_as_typed_and_says_what_was_read(tmp_path):
    put_images(tmp_path / "d", "010/a.png", "1.10/a.png")
    config = (
        "datasets: {d: {images: d, classes: [010, 1.10, no]}}\n"
        "models: {m: {id: m, base_url: 'http://127.0.0.1:9/v1'}}\n"
        "studies: {s: {datasets: d, models: m, conditions: zero_shot}}\n"
    )
    put(tmp_path / "my.yaml", config)
    assert "0: 010 (1)   1: 1.10 (1)   2: no (0)" in workflow("fetch", cwd=tmp_path)


def test_a_deep_config_is_refused_in_a_line_before_snakemake_sees_it(tmp_path):
    put(tmp_path / "deep.yaml", "a: " + "[" * 5000 + "]" * 5000)
    output = myopia("workflow", "--configfile=deep.yaml", "-n", cwd=tmp_path, ok=False)
    assert output == "Error: deep.yaml: nested too deeply to be read.\n"
