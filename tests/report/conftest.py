import chromium
import pytest


@pytest.fixture(scope="module")
def browser():
    if not chromium.EXECUTABLE:
        pytest.skip("needs chromium on the PATH")
    with chromium.launched() as browser:
        yield browser


@pytest.fixture
def read(browser):
    """Opens a report. The test fails if the console shows a problem, or if a request is left unclaimed."""
    readers = []

    def open_report(report, fragment, **options):
        readers.append(reader := chromium.Reader(browser, report, **options))
        reader.visit(fragment)
        return reader

    yield open_report
    for reader in readers:
        reader.context.close()
        assert reader.problems == []
        assert reader.requests == []
