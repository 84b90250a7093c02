"""Provider profiles, read from providers.yaml and the user's overrides."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from myopia.errors import MyopiaError, suggest
from myopia.models.journal.files import within


class Provider(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    hosts: str | None
    fingerprint: str | None
    own_field: str | None
    api_key_env: str | None
    concurrency: int
    timeout: float
    cap_field: Literal["max_tokens", "max_completion_tokens"]
    caps_thinking: bool
    max_temperature: float
    ignores_temperature: re.Pattern[str] | None
    requires_parameters: bool
    top_logprobs: int
    plain_sampling: dict[str, int | float]
    one_slot_an_image: bool
    constraint: Literal["json_schema", "structured_outputs", "none"]
    reports_cost: bool | None
    may_shorten_prompts: bool
    no_thinking: str
    batch_requests: int = Field(ge=0)
    batch_megabytes: float = Field(gt=0)
    batch_line_megabytes: float = Field(gt=0)
    batch_poll_seconds: float = Field(ge=0)
    batch_and_live: bool
    no_batch_hosts: re.Pattern[str] | None
    wait: re.Pattern[str]
    daily_quota: re.Pattern[str]
    no_money: re.Pattern[str]
    refused: re.Pattern[str]
    filtered: re.Pattern[str]
    cut_off: re.Pattern[str]
    bad_key: re.Pattern[str]
    wrong_address: re.Pattern[str]
    no_images: re.Pattern[str]
    too_small: re.Pattern[str]
    no_logprobs: re.Pattern[str]
    unnamed_parameter: re.Pattern[str]


@cache
def _profiles() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")))


def server_behind(body: object) -> str | None:
    """The profile of the server that a reply's body shows to have written it."""
    said = str(within(body, "system_fingerprint") or None)
    choice = within(body, "choices", 0)
    fields = choice if isinstance(choice, dict) else {}
    for name, own in _profiles().items():
        pattern = own.get("fingerprint")
        if own.get("own_field") in fields or (pattern and re.fullmatch(pattern, said)):
            return name
    return None


def provider_for(
    base_url: str, choice: str | Mapping[str, Any] | None = None, recognised: str | None = None
) -> Provider:
    """`choice` is a profile's name, or overrides, among which `name` may pick the profile to start from.

    The profile that was `recognised` in a reply holds where neither that name nor the host gives one.
    """
    profiles = _profiles()
    overrides = {"name": choice} if isinstance(choice, str) else dict(choice or {})
    host = urlsplit(base_url).netloc.lower()
    patterns = {name: profile["hosts"] for name, profile in profiles.items() if profile.get("hosts")}
    by_host = next((name for name in patterns if re.fullmatch(rf"{patterns[name]}(:443)?", host)), "generic")
    name = str(overrides.pop("name", recognised if recognised and by_host == "generic" else by_host))
    if name not in profiles:
        raise MyopiaError(f'provider "{name}" is not known. {suggest(name, profiles)}')
    # A provider's usual key goes to that provider's own host, never to a server that merely behaves like it.
    usual_key = {"api_key_env": profiles[by_host].get("api_key_env")}
    try:
        return Provider(**profiles["generic"] | profiles[name] | usual_key | overrides, name=name)
    except ValidationError as error:
        problem = error.errors()[0]
        raise MyopiaError(f"provider.{problem['loc'][0]}: {problem['msg']}.") from None
