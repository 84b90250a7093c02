"""A setting that would change nothing is refused, or its user would conclude that it has no effect."""

from collections.abc import Callable, Iterator, Sequence

from myopia.config.schema import ModelConfig, RunSettings
from myopia.methods.conditions import Condition

_NEEDS: dict[str, tuple[Callable[[Condition], bool], str]] = {
    "temperatures": (lambda each: each.sampled, "samples its replies"),
    "repeats": (lambda each: each.sampled or each.fitted, "samples its replies or is fitted"),
    "trees": (lambda each: each.uses_tree, "walks a tree"),
    "matcher": (lambda each: each.uses_matcher, "walks a tree as the paper does"),
    "fit_images": (lambda each: each.fitted, "is fitted"),
    "priors": (lambda each: each.fitted, "is fitted"),
    "fit_labels": (lambda each: each.fitted and each.uses_labels, "is fitted on labels"),
    "image.first": (lambda each: each.sampled, "puts the text before the image"),
}


def idle_settings(
    settings: RunSettings, conditions: Sequence[Condition], models: Sequence[ModelConfig]
) -> Iterator[str]:
    """Of the settings that are not the defaults."""
    given = settings.model_dump(exclude_defaults=True)
    given |= {f"image.{key}": value for key, value in given.pop("image", {}).items()}
    if given.get("temperatures") == [0]:  # which is how the other methods do ask
        del given["temperatures"]
    if settings.fit_first:  # then they are skipped, whatever the method
        given.pop("fit_images", None)
    names = ", ".join(each.name for each in conditions)
    for key, (applies, what) in _NEEDS.items():
        if key in given and not any(map(applies, conditions)):
            yield f"{key}: has no effect on {names}. It is for a method that {what}. Remove it."
    for key in ("image.detail", "image.format"):
        if key in given and models and not any(model.backend_row.remote for model in models):
            yield f"{key}: has no effect on a local model, which is given the pixels. Remove it."
