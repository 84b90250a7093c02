"""What the releases a5e335f and 82ce314 made of small datasets, of which at least one read each rightly.

A line holds the files, the images and the options, and for each release its reading, "misread" or "refused".
`ambiguous` marks a list of classes whose text can rightly mean two things.
"""

import json
from pathlib import Path

import pytest
from sample_images import put

from myopia.errors import MyopiaError

CASES = [
    json.loads(line) for line in Path(__file__).with_name("released_readings.jsonl").read_bytes().splitlines()
]


def names(reading):
    return {image: reading["classes"][str(label)] for image, label in reading["labels"].items()}


@pytest.mark.parametrize("case", CASES)
def test_what_a_release_read_rightly_is_read_the_same(load, tmp_path, case):
    for name, content in ({f"d/{image}": "" for image in case["images"]} | case["files"]).items():
        put(tmp_path / name, content)
    right = [case[release] for release in ("a5e335f", "82ce314") if isinstance(case[release], dict)]
    try:
        dataset = load(**case["options"])
    except MyopiaError as error:
        assert case.get("ambiguous")
        assert case["options"]["classes"] in str(error)  # noqa: PT017
        return
    reading = {
        "classes": {str(label): name for label, name in dataset.classes.items()},
        "labels": {example.id: example.label for example in dataset.examples},
    }
    assert reading in right or (case.get("ambiguous") and names(reading) == names(right[0]))
