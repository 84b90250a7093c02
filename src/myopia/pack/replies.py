"""The replies and images that some studies use, found by replaying them."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.files import is_shipped
from myopia.models.journal.folders import JournalFolders
from myopia.models.journal.lines import as_line
from myopia.models.journal.store import Found
from myopia.runner.client import ModelClient
from myopia.runner.experiment import Experiment
from myopia.workflow.overview import chosen_jobs

RECORDED = "recorded"  # the pack's folder for a user's own recorded replies


@dataclass
class Used:
    journals: dict[str, dict[bytes, None]] = field(
        default_factory=lambda: defaultdict(dict)
    )  # lines, by file
    images: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)  # class and checksum

    @classmethod
    async def by(cls, config: Config) -> "Used":
        used = cls()
        for _, job, client, experiment in chosen_jobs(config):
            if experiment is None or not await used._replay(client, experiment, config.partial):
                raise MyopiaError(
                    f"{job} is not finished. Run the workflow first, "
                    "or add `--config partial=true` to pack what there is."
                )
        return used

    async def _replay(self, client: ModelClient, experiment: Experiment, partial: bool) -> bool:
        async with client.connect() as connection:
            connection.journal.on_use = lambda found: self._add(found, connection.facts.folders)
            runner = client.runner(client.model_on(connection, experiment.dataset), partial=partial)
            await runner.classify(experiment, lambda record: None)
        runner.tally.raise_any_failure()
        for example in experiment.considered:
            checksum = experiment.picture(example).identity["sha256"]
            self.images[experiment.dataset, example.id] = (
                experiment.inputs.dataset.classes[example.label],
                checksum,
            )
        return partial or not runner.tally.pending

    def _add(self, found: Found, folders: JournalFolders) -> None:
        entry, path = found
        if folders.recorded and path.is_relative_to(folders.recorded):
            if is_shipped(path):
                return
            folder = RECORDED / path.parent.relative_to(folders.recorded)
        else:
            folder = Path(Config().journal, folders.home.name)
            if entry["version"] == 1:
                folder /= path.parent.name  # its dataset's
        line = as_line({name: value for name, value in entry.items() if name not in ("merged", "spare")})
        self.journals[str(folder / "packed.jsonl")][line] = None
