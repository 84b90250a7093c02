"""Writing the pack as a zip file, with the replies and images that a replay shows to be in use."""

import os
import zipfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import yaml

from myopia import __version__
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.escaping import csv_text
from myopia.io.files import is_shipped
from myopia.io.outputs import output
from myopia.models.journal.folders import JournalFolders
from myopia.models.journal.lines import as_line
from myopia.models.journal.store import Found
from myopia.pack.files import RECORDED, Contents
from myopia.workflow.overview import chosen_jobs

PACK_VERSION = 1
MIN_KEY_LENGTH = 8
README = f"""\
This is a study of MYOPIA (arXiv:2610.21573), as a pack of version {PACK_VERSION} from myopia {__version__}.
In this folder, this command rebuilds its tables from the stored replies, with no key and at no cost:

    myopia workflow tables --cores 8 --configfile myopia.yaml

It runs any Python code that myopia.yaml names, so read that code first.
images.csv lists each image that a model was shown, with its checksum.
"""


async def write_pack(config: Config, out: Path, with_images: bool) -> list[str]:
    """Gives what must be fetched again."""
    journals, images = await _replay(config)
    contents = Contents(config, with_images)
    _check_holds_no_key(config, [path for path in contents.files.values() if path.suffix == ".py"])
    to_fetch = "".join(f"- {line}\n" for line in contents.to_fetch)
    written = {
        "README.txt": f"{README}\nIt needs what is not in here:\n{to_fetch}" if to_fetch else README,
        "myopia.yaml": yaml.safe_dump(contents.config, sort_keys=False, allow_unicode=True),
        "images.csv": csv_text([("dataset", "image", "class", "sha256"), *images]),
        **dict.fromkeys(contents.flags, ""),
        **{name: b"".join(sorted(lines)).decode() for name, lines in sorted(journals.items())},
    }
    with output(out) as draft, zipfile.ZipFile(draft, "w") as pack:
        # A ZipInfo has a fixed date, so that the same study gives the same file.
        for name, text in written.items():
            pack.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
        for name, path in sorted(contents.files.items()):
            pack.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return contents.to_fetch


def _check_holds_no_key(config: Config, code: list[Path]) -> None:
    for model in config.models.values():
        for variable in filter(None, [model.api_key_env, *model.headers.values()]):
            key = os.environ.get(variable, "").encode()
            if len(key) >= MIN_KEY_LENGTH and (leaks := [path for path in code if key in path.read_bytes()]):
                raise MyopiaError(f"{leaks[0]} holds the key in {variable}. Read it from the environment.")


async def _replay(config: Config) -> tuple[dict[str, set[bytes]], list[tuple[str, ...]]]:
    """The journal's lines that the studies use, by file in the pack, and a row for each of their images."""
    journals, images = defaultdict[str, set[bytes]](set), {}

    def add(folders: JournalFolders, found: Found) -> None:
        entry, path = found
        if folders.recorded and path.is_relative_to(folders.recorded):
            if is_shipped(path):
                return
            folder = RECORDED / path.parent.relative_to(folders.recorded)
        else:  # version 1 has a folder for each dataset
            folder = Path(
                Config().journal, folders.home.name, path.parent.name if entry["version"] == 1 else ""
            )
        line = as_line({name: value for name, value in entry.items() if name not in ("merged", "spare")})
        journals[str(folder / "packed.jsonl")].add(line)

    for _, job, client, experiment in chosen_jobs(config):
        async with client.replay(job.dataset, partial=config.partial) as (model, runner):
            model.connection.journal.on_use = partial(add, model.connection.facts.folders)
            if experiment:
                await runner.classify(experiment, lambda record: None)
        if not experiment or (runner.tally.pending and not config.partial):
            raise MyopiaError(
                f"{job} is not finished. Run the workflow first, "
                "or add `--config partial=true` to pack what there is."
            )
        for example in experiment.considered:
            name = experiment.inputs.dataset.classes[example.label]
            images[job.dataset, example.id] = name, experiment.picture(example).identity["sha256"]
    return journals, [(*image, *facts) for image, facts in images.items()]
