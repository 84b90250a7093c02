"""The pages' templates, scripts and styles, which lie beside this file."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, StrictUndefined

FOLDER = Path(__file__).parent


def source(name: str | Path) -> str:
    return (FOLDER / name).read_text("utf-8")


def render(name: str, **values: object) -> str:
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return pages.from_string(source(name)).render(values)


def script_hash(script: str) -> str:
    """By which a page's security policy allows the script."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
