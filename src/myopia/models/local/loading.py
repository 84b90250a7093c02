"""Fetching a checkpoint, and loading it onto the best devices there are."""

import copy
import inspect
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from myopia.config.schema import ModelConfig
from myopia.errors import MyopiaError, log
from myopia.io.files import digest
from myopia.models.interface import Stopped

LARGEST_BATCH = 64
TO_FIT = "Give it more `gpus`, a smaller `dtype`, or quantise it."
WEIGHT_FILES = ["*.json", "*.txt", "*.jinja", "*.model", "*.tiktoken", "*.safetensors"]
OLDEST_TRANSFORMERS = "5.27"
INSTALL = "Install the extra `local`: run `make local` in a clone, or pip install '.[local]' there."
# transformers resizes with torchvision when that is installed, which moves pixels by a grey level or two.
# The shipped answers of these models, and of the CLIP-like ones, were made with Pillow.
RESIZED_BY_PILLOW = {"idefics3", "smolvlm"}


def placement(options: ModelConfig, device: str) -> dict[str, Any]:
    """The arguments of `from_pretrained` that put the weights on one device, or on `gpus` of them."""
    import torch

    if options.device_map is not None:
        return {"device_map": options.device_map}
    if device == "cuda" and (count := min(options.gpus, torch.cuda.device_count())) > 1:
        free = {index: torch.cuda.mem_get_info(index)[0] for index in range(count)}
        return {"device_map": "balanced", "max_memory": free}
    return {} if device == "cpu" else {"device_map": device}


def input_device(network: Any) -> Any:
    """`network.device` is that of the first weights, which is "meta" if they are offloaded."""
    return next((each.device for each in network.parameters() if not each.is_meta), "cpu")


def shortfalls(network: Any, options: ModelConfig) -> list[str]:
    """What makes it slower than the user expects."""
    import torch

    mapped = getattr(network, "hf_device_map", None) or {"": network.device}
    places = {f"cuda:{place}" if isinstance(place, int) else str(place) for place in mapped.values()}
    gpus = places - {"cpu", "disk"}
    found = []
    if offloaded := sorted(places & ({"cpu", "disk"} if gpus else {"disk"})):
        where = " and ".join({"cpu": "the CPU's memory", "disk": "disk"}[place] for place in offloaded)
        found.append(f"has part of its weights offloaded to {where}, which is many times slower. {TO_FIT}")
    if len(gpus) < options.gpus:
        found.append(
            f"runs on {len(gpus)} of the {options.gpus} GPUs that `gpus` asks for: torch sees "
            f"{torch.cuda.device_count()}. Check CUDA_VISIBLE_DEVICES and any `device_map`, or lower `gpus`."
        )
    return found


class Checkpoint(NamedTuple):
    id: str
    processor: Any
    network: Any
    served: str  # the id, commit, dtype and options, as each reply records them
    fingerprint: str  # also changes when a folder's weights are written again


def load_checkpoint(auto_class: str, options: ModelConfig) -> Checkpoint:
    model_id = options.id
    try:
        import torch
        import transformers
        from packaging.version import Version
    except ImportError as error:
        raise Stopped(f"{model_id} needs torch and transformers. {INSTALL}") from error
    if Version(transformers.__version__) < Version(OLDEST_TRANSFORMERS):
        raise Stopped(f"{model_id} needs transformers {OLDEST_TRANSFORMERS} or later. {INSTALL}")
    torch.set_num_threads(min(torch.get_num_threads(), os.cpu_count() or 1))
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        try:
            return _load(auto_class, options, offline=True)  # a node may have no internet
        except (OSError, ValueError, TypeError):
            if Path(model_id).is_dir():
                raise
            return _load(auto_class, options, offline=False)
    except (OSError, ValueError, TypeError, ImportError, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise Stopped(f"{model_id} cannot be loaded. {_remedy(cause)} The cause: {cause}") from error


def _load(auto_class: str, options: ModelConfig, offline: bool) -> Checkpoint:
    import torch
    import transformers

    model_id = options.id
    source = {
        "revision": options.revision,
        "trust_remote_code": options.trust_remote_code,
        "local_files_only": offline,
    }
    config = transformers.AutoConfig.from_pretrained(model_id, **source)
    commit = _commit(model_id, options.revision)
    by_pillow = config.model_type in RESIZED_BY_PILLOW or auto_class == "AutoModel"
    processor = _processor(model_id, source, options, by_pillow)
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    network, report = getattr(transformers, auto_class).from_pretrained(
        model_id,
        dtype=options.dtype or ("float32" if device == "cpu" else "auto"),
        output_loading_info=True,
        **source,
        **placement(options, device) | copy.deepcopy(dict(options.model_kwargs)),
    )
    if missing := sorted(report["missing_keys"]):
        raise Stopped(
            f"{model_id} lacks {len(missing)} of the weights of {type(network).__name__}, such as "
            f"{missing[0]}, and they would be random. Use a checkpoint converted for transformers."
        )
    for shortfall in shortfalls(network, options):
        log.warning("Warning: %s %s", model_id, shortfall)
    name = f"{model_id}@{commit[:7]}" if commit else model_id
    remote = {"trust_remote_code": True} if options.trust_remote_code else {}
    settings = [str(network.dtype).removeprefix("torch.")]
    for group in (remote, options.model_kwargs, options.processor_kwargs, options.chat_template_kwargs):
        settings += [f"{key}={json.dumps(value, sort_keys=True)}" for key, value in sorted(group.items())]
    served = f"{name} ({', '.join(settings)})"
    written = sorted((file.name, file.stat().st_mtime_ns) for file in Path(model_id).glob("*.*"))
    return Checkpoint(model_id, processor, network.eval(), served, digest([served, written]))


def _processor(model_id: str, source: dict[str, Any], options: ModelConfig, by_pillow: bool) -> Any:
    import transformers

    given = copy.deepcopy(dict(options.processor_kwargs))
    template = given.pop("chat_template", None)  # not every processor's constructor takes one
    processor = transformers.AutoProcessor.from_pretrained(model_id, **source, **given)
    if template is not None:
        processor.chat_template = template
    is_images_alone = isinstance(processor, transformers.BaseImageProcessor)
    if not (hasattr(processor, "image_processor") or (is_images_alone and by_pillow)):
        raise Stopped(f"{model_id} is no vision-language model. An image encoder takes `backend: clip`.")
    images = processor if is_images_alone else processor.image_processor
    if by_pillow:
        backend = {"backend": "pil"} | given
        images = transformers.AutoImageProcessor.from_pretrained(model_id, **source, **backend)
    known = {"backend", *inspect.signature(type(processor)).parameters, *images.valid_kwargs.__annotations__}
    if unknown := given.keys() - known:  # transformers would ignore it
        raise Stopped(
            f"processor_kwargs: the processor of {model_id} has no option {min(unknown)}. "
            f"It has {', '.join(sorted(known - {'kwargs'}))}."
        )
    if is_images_alone:
        return images
    processor.image_processor = images
    for name in ("min_pixels", "max_pixels"):  # the tokenizer would pass them again, which is deprecated
        processor.tokenizer.init_kwargs.pop(name, None)
    if getattr(images, "do_image_splitting", False) and "do_image_splitting" not in given:
        # Splitting would blow a 28-pixel digit up to 17 tiles.
        images.do_image_splitting = False
        if (tile := getattr(images, "max_image_size", None)) and "size" not in given:
            images.size = type(images.size)(longest_edge=tile["longest_edge"])
    return processor


def _commit(model_id: str, revision: str | None) -> str | None:
    from huggingface_hub import try_to_load_from_cache

    if Path(model_id).is_dir():
        if revision:
            raise Stopped(f"{model_id} is a folder, which has no revisions. Remove `revision`.")
        return None
    config = try_to_load_from_cache(model_id, "config.json", revision=revision)
    return Path(config).parent.name if isinstance(config, str) else revision


def _remedy(cause: str) -> str:
    if "trust_remote_code" in cause:
        return "It brings code of its own. If you trust its authors, set `trust_remote_code: true`."
    if "torchvision" in cause.lower():
        return f"It needs the torchvision that was built for the installed torch. {INSTALL}"
    if any(sign in cause for sign in ("out of memory", "`offload_", "dispatched on the CPU or the disk")):
        return f"It does not fit. {TO_FIT}"
    if "AutoModelForImageTextToText" in cause:
        return "It is not a chat model. An embedding model takes `backend: clip`."
    return INSTALL if "accelerate" in cause else "Check the model's id, backend and options."


def download_weights(options: ModelConfig) -> None:
    from huggingface_hub import snapshot_download

    wanted = [*WEIGHT_FILES, "*.py"] if options.trust_remote_code else WEIGHT_FILES
    try:
        folder = snapshot_download(options.id, revision=options.revision, allow_patterns=wanted)
        if not any(Path(folder).glob("*.safetensors")):
            snapshot_download(options.id, revision=options.revision, allow_patterns=["*.bin"])
    except Exception as error:  # the client raises its own errors and those of its HTTP library
        raise MyopiaError(f"{options.id} cannot be downloaded ({type(error).__name__}).") from error
