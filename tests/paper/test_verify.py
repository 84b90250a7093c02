import shutil

import pandas as pd
import pytest
from studies import toy_record, toy_study, verification_summary, write_verification

from myopia.io.files import workflow_root


@pytest.fixture
def verify(tmp_path):
    """Verifies the published tables themselves, after one replacement in one of them."""
    config, _, layout = toy_study(tmp_path, [toy_record("tree", 0)])
    shutil.copytree(workflow_root() / "data/published", layout.folder / "tables")

    def after_replacing(table, old, new):
        path = layout.table(table, "csv")
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))
        write_verification(config, layout)
        statuses = pd.read_csv(layout.verify("csv")).query("status != 'match'")["status"].tolist()
        return statuses, *verification_summary(layout)

    return after_replacing


@pytest.mark.parametrize(
    ("table", "old", "new", "statuses"),
    [
        ("table1", "ZS,70.92", "ZS,70.920", []),
        ("table1", "ZS,70.92", "ZS,70.93", ["differs"]),
        ("table1", "GTSRB,gpt-4o,0.0,ZS,70.92\n", "", ["no data"]),
        ("s2", "gpt-4o,q,1.0000", "gpt-4o,q,0.9700", ["within tolerance"]),
        ("s2", "gpt-4o,q,1.0000", "gpt-4o,q,0.9600", ["differs"]),
        ("s2", "delta,-13.43", "delta,-13.44", ["differs"]),
    ],
)
def test_only_a_difference_fails(verify, table, old, new, statuses):
    found, summary, agrees = verify(table, old, new)
    assert (found, agrees) == (statuses, "differs" not in statuses)
    assert ("Differences in: " + table in summary) == (not agrees)
    assert "SYNTHETIC" not in summary
