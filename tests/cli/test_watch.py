import io

from toy import wait_until

from myopia.cli.watch import Steps, StudyView, by_model
from myopia.runner.job_status import FOLDER_VARIABLE, PROGRESS_LINE, JobStatus

BUYER = JobStatus("gpt", "gpt", 10, 40, bought=25, cost=0.5, spent=1.5, budget=2, seconds_left=240)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_shows_progress_money_and_the_reason_for_waiting(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "200")
    JobStatus(**vars(BUYER) | {"waiting_because": "a server's [bold]words"}).publish()
    terminal = Terminal()
    view = StudyView(Steps(done=1, total=9), tmp_path, terminal)
    wait_until(lambda: "1 of 9" in terminal.getvalue())
    view.close()
    for shown in ("10/40", "$1.50 of $2.00 spent, about 4 min left", "waiting: a server's [bold]words"):
        assert shown in terminal.getvalue()


def test_shards_add_up_unless_they_replay_a_buyer():
    shards = [JobStatus(f"d/{model}/tree {n}of2", model, 5, 20) for model in ("gpt", "local") for n in (1, 2)]
    assert [(each.done, each.total) for each in by_model([BUYER, *shards])] == [(10, 40), (10, 40)]


def test_only_progress_lines_are_left_to_the_view():
    assert PROGRESS_LINE.match(BUYER.line())
    assert not PROGRESS_LINE.match(f"Error: {BUYER.line()}")
