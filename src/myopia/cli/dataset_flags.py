"""The flags that say how a dataset is read, for every command that takes --dataset."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from myopia.cli.flag_groups import flag, gathered
from myopia.cli.options import config_from, given
from myopia.config.naming import dataset_entry
from myopia.config.schema import Config
from myopia.errors import MyopiaError

if TYPE_CHECKING:
    from myopia.runner.inputs import DatasetInputs


@dataclass(frozen=True)
class DatasetFlags:
    """Each is the config key of the same name."""

    images: Annotated[str | None, flag("The folder in which a labels file's paths start.")] = None
    labels: Annotated[str | None, flag("A labels file for the dataset's folder.")] = None
    classes: Annotated[str | None, flag("A file of class names, or the names with commas between.")] = None
    only: Annotated[str | None, flag("Keep these classes alone, with commas between.")] = None
    split: Annotated[str | None, flag("The split to use: a folder, a worksheet or a column's value.")] = None
    image_column: Annotated[str | None, flag("The column that names each image.")] = None
    label_column: Annotated[str | None, flag("The column that holds each label.")] = None
    group_column: Annotated[str | None, flag("The column that says which images belong together.")] = None
    group_pattern: Annotated[str | None, flag("Or a regular expression that takes it from the path.")] = None
    class_level: Annotated[int | None, flag("Which level of subfolders names the classes, from 1.")] = None
    encoding: Annotated[str | None, flag("For a sheet that is not in Unicode, such as gbk.")] = None
    per_class: Annotated[int | None, flag("Keep a seeded sample of this many images in each class.")] = None

    def class_names(self) -> str | list[str]:
        typed = self.classes or ""
        is_a_list = "," in typed and not os.path.isfile(typed)  # noqa: PTH113 (a long list is too long a path)
        return [name.strip() for name in typed.split(",")] if is_a_list else typed

    def entry(self, config: Config, dataset: str) -> tuple[str, dict[str, Any]]:
        """The dataset's name, and what its entry needs beyond what the config has."""
        name, entry = dataset_entry(config, dataset)
        flags = {key: value for key, value in asdict(self).items() if value is not None}
        if self.classes:
            flags["classes"] = self.class_names()
        if self.only:
            flags["only"] = [name.strip() for name in self.only.split(",")]
        if self.images and "images" in entry:
            if Path(entry["images"]).expanduser().is_dir():
                raise MyopiaError("--dataset and --images are both folders. For a sheet, use --labels.")
            entry = {"labels": entry["images"]}
        return name, entry | flags

    def inputs(
        self,
        configfiles: list[Path] | None,
        dataset: str,
        *,
        check: bool = False,
        release: str | None = None,
        archive: str | None = None,
        coco: str | None = None,
        **keys: str | None,
    ) -> "DatasetInputs":
        """`keys` are further keys of the dataset's entry, from the command's own flags."""
        from myopia.runner.inputs import DatasetInputs

        name, entry = self.entry(config_from(configfiles), dataset)
        flags = given(release=release, archive=archive, coco=coco, datasets={name: entry | given(**keys)})
        return DatasetInputs(config_from(configfiles, None, flags), name, check)


with_dataset_flags = gathered("reading", DatasetFlags)
