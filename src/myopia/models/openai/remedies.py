"""What to tell the user to do about a fault."""

import re
from urllib.parse import urlsplit

from myopia.models.interface import Request
from myopia.models.openai.faults import Fault, FaultKind
from myopia.models.openai.transport import Transport

SMALLEST_SAFE_SIDE = 32
ENLARGE = "`image: {min_side: 56}` in the study, or --min-side"
_LASTING: dict[FaultKind, str] = {
    "no_money": "The account is out of credit or over its spending limit. Top it up.",
    "daily_quota": "The daily quota is used up. Come back tomorrow.",
    "no_images": (
        "This model or server takes no images. Choose a vision model. "
        "llama.cpp also needs the model's projector (--mmproj)."
    ),
    "untrusted": (
        "If a private certificate authority signed the server's certificate, "
        "name that authority's PEM file in the environment variable SSL_CERT_FILE."
    ),
}


def lasting_remedy(fault: Fault, transport: Transport) -> str | None:
    """For a fault that no retry and no other image gets past."""
    if fault.kind == "bad_key":
        return transport.key_remedy
    if fault.kind == "wrong_address":
        return f"Check the model's id, and {_address_advice(transport.base_url)}"
    return _LASTING.get(fault.kind)


def hint(fault: Fault, request: Request, base_url: str) -> str:
    """For a fault that may pass, or may concern one image. Empty where there is nothing to add."""
    if fault.status is None:
        if re.search("wrong.version.number|record.layer.failure", fault.summary, re.IGNORECASE):
            return "The server does not speak TLS: begin base_url with http://."
        return "Raise the model's `timeout` if it is just slow." if "timeout" in fault.summary else ""
    if fault.is_foreign and fault.status == 200:
        return f"A web page or a sign-in proxy answered, not the API. Check {_address_advice(base_url)}"
    if fault.kind == "too_small":
        return f"Enlarge the images with {ENLARGE}."
    if fault.refuses_parameter:
        return (
            "No host of this model takes the request's parameters. For a reasoning model, which takes no "
            "temperature, remove `require_parameters` from extra_body."
        )
    if re.search(r"reasoning.effort", fault.complaint, re.IGNORECASE):
        return "Set the lowest `reasoning_effort` that the model takes, such as low, and `max_tokens: 4000`."
    if re.search("context", fault.body, re.IGNORECASE):
        return "Raise the server's context length."
    if request.picture and re.search(r"too.large|exceeds", fault.body, re.IGNORECASE):
        return "Shrink the images with `image: {max_side: 1024}` in the study, or --max-side."
    if may_be_too_small(fault, request):
        return f"Some servers fail on images under {SMALLEST_SAFE_SIDE} pixels: try {ENLARGE}."
    return ""


def may_be_too_small(fault: Fault, request: Request) -> bool:
    """A crash, or a vague complaint about an image, where the image is smaller than some models take."""
    names_the_image = re.search("image|height|width|pixel", fault.complaint, re.IGNORECASE)
    if request.picture is None or not (fault.status == 500 or (fault.kind == "rejected" and names_the_image)):
        return False
    return min(request.picture.size) < SMALLEST_SAFE_SIDE


def _address_advice(base_url: str) -> str:
    address = urlsplit(base_url)
    path = address.path.rstrip("/").removesuffix("/chat/completions")
    if not re.search(r"/v\d", path):
        path += "/v1"
    if path == address.path.rstrip("/"):
        return "that base_url is the API's base URL, which ends before /chat/completions."
    return f"base_url: the base URL is probably {address._replace(path=path, query='').geturl()}"
