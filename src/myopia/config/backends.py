"""One row for each back end: all that the config, planning and forecasts need to know of it."""

from typing import NamedTuple


class BackendRow(NamedTuple):
    module: str  # within myopia.runner.backends; it has `facts` and `connect`
    paid: bool  # it has a budget, and one job buys for a whole study
    remote: bool  # its jobs load no weights
    exact: bool  # it gives the likelihood of each allowed answer


BACKENDS = {
    "openai": BackendRow("openai", paid=True, remote=True, exact=False),
    "local": BackendRow("local", paid=False, remote=False, exact=True),
    "clip": BackendRow("local", paid=False, remote=False, exact=True),
}
