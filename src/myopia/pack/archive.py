"""Writing the pack as a zip file."""

import os
import zipfile
from pathlib import Path

import yaml

from myopia import __version__
from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.escaping import csv_text
from myopia.io.outputs import output
from myopia.pack.files import Contents
from myopia.pack.replies import Used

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
    used = await Used.by(config)
    contents = Contents(config, with_images)
    _check_holds_no_key(config, [path for path in contents.files.values() if path.suffix == ".py"])
    to_fetch = "".join(f"- {line}\n" for line in contents.to_fetch)
    images = [
        ["dataset", "image", "class", "sha256"],
        *([*image, *facts] for image, facts in used.images.items()),
    ]
    written = {
        "README.txt": f"{README}\nIt needs what is not in here:\n{to_fetch}" if to_fetch else README,
        "myopia.yaml": yaml.safe_dump(contents.config, sort_keys=False, allow_unicode=True),
        "images.csv": csv_text(images),
        **dict.fromkeys(contents.flags, ""),
    }
    with output(out) as draft, zipfile.ZipFile(draft, "w") as pack:
        # A ZipInfo has a fixed date, so that the same study gives the same file.
        for name, text in written.items():
            pack.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
        for name, lines in sorted(used.journals.items()):
            pack.writestr(zipfile.ZipInfo(name), b"".join(sorted(lines)), zipfile.ZIP_DEFLATED)
        for name, path in sorted(contents.files.items()):
            pack.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return contents.to_fetch


def _check_holds_no_key(config: Config, code: list[Path]) -> None:
    variables = {
        name for model in config.models.values() for name in (model.api_key_env, *model.headers.values())
    }
    for variable in filter(None, variables):
        key = os.environ.get(variable, "").encode()
        for path in code:
            if len(key) >= MIN_KEY_LENGTH and key in path.read_bytes():
                raise MyopiaError(
                    f"{path} holds the key in {variable}. Read it from the environment instead."
                )
