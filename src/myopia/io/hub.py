"""A Hub dataset through huggingface_hub, with its errors put in a few words."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from myopia.io.locations import HubLocation
from myopia.io.web import TransferFailed

_METADATA_SECONDS = 10


def resolve_revision(hub: HubLocation) -> str:
    with _hub_api() as api:
        commit = api.dataset_info(hub.repo, revision=hub.revision, timeout=_METADATA_SECONDS).sha
    if not isinstance(commit, str):
        raise TransferFailed("the Hub named no commit")
    return commit


def list_files(hub: HubLocation, commit: str) -> list[str]:
    with _hub_api() as api:
        return sorted(api.list_repo_files(hub.repo, repo_type="dataset", revision=commit))


def download_file(hub: HubLocation, commit: str, path: str, target: Path) -> None:
    # A folder of its own keeps a second copy out of the Hub's cache, and other processes out of the way.
    with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
        inside = f"{hub.inside}/{path}".lstrip("/")
        with _hub_api() as api:
            saved = api.hf_hub_download(
                hub.repo, inside, repo_type="dataset", revision=commit, local_dir=scratch
            )
        Path(saved).replace(target)


def has_file(hub: HubLocation, path: str) -> bool:
    with _hub_api() as api:
        inside = f"{hub.inside}/{path}".lstrip("/")
        return bool(api.file_exists(hub.repo, inside, repo_type="dataset", revision=hub.revision))


@contextmanager
def _hub_api() -> Iterator[Any]:
    from huggingface_hub import HfApi, constants, errors

    if constants.HF_HUB_OFFLINE:
        raise TransferFailed("HF_HUB_OFFLINE is set")
    try:
        yield HfApi()
    except errors.RepositoryNotFoundError as error:
        cause = "the dataset is private, gated or does not exist; `hf auth login` gives access"
        raise TransferFailed(cause, status=401) from error
    except errors.RevisionNotFoundError as error:
        raise TransferFailed("the Hub has no such revision", status=400) from error
    except errors.HfHubHTTPError as error:
        status = error.response.status_code
        raise TransferFailed(f"HTTP {status}", status) from error
    except Exception as error:  # its HTTP library, and so these errors, change between releases
        raise TransferFailed(f"no usable answer from the Hub: {type(error).__name__}") from error
