import shutil
import subprocess
import sys

from toy import write_config

import myopia


def test_answers_that_the_script_records_stand_in_for_the_journal(
    colours, dataset, endpoint, model, tmp_path
):
    rows = myopia.run("tree", model, dataset)
    study = {"datasets": ["colours"], "models": ["toy"], "conditions": ["tree"]}
    write_config(tmp_path, datasets={"colours": colours}, models={"toy": model}, studies={"mine": study})
    script = myopia.workflow_root() / "scripts/record_answers.py"
    subprocess.run([sys.executable, script, "mine", "recorded", "my.yaml"], check=True)
    shutil.rmtree("data/replies")
    endpoint.bodies.clear()
    again = myopia.run("tree", model, dataset, recorded="recorded")
    assert (again["prediction"].tolist(), endpoint.bodies) == (rows["prediction"].tolist(), [])
