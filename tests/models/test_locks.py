import asyncio
import errno
import os

import pytest

from myopia.models.journal.writer import lock


def test_the_second_waits_for_the_first(tmp_path):
    async def scenario():
        first = await lock(tmp_path / ".lock")
        second = asyncio.create_task(lock(tmp_path / ".lock"))
        await asyncio.sleep(0.05)
        waited = not second.done()
        first.close()
        (await second).close()
        return waited

    assert asyncio.run(scenario())


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK])
def test_a_file_system_without_locks_gets_a_warning_and_no_stale_lock(number, tmp_path, monkeypatch, caplog):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("fcntl.flock", refuse)
    asyncio.run(lock(tmp_path / ".lock"))
    assert "has no locks" in caplog.text
