"""The page that `tree draw --out key.html` writes, in a real browser."""

import chromium
import pytest
import yaml
from toy import cli

from myopia.errors import MyopiaError

MARKUP = "</script><img src=x onerror=alert(1)> {{ 7 }} 鷹"
LEGS = {"question": "Long legs?", "answers": {"yes": "heron", "no": ["gull", "tern"]}}
BILL = {"question": "Hooked bill?", "answers": {"yes": MARKUP, "no": "crow"}}
KEY = {
    "question": "Colour?",
    "leads": {
        "black | brown": {"question": "Swims?", "answers": {"yes": "coot", "no": BILL}},
        "white": {"question": "Swims?", "answers": {"yes": "swan", "no": LEGS}},
    },
}
TABLE = f"""class,Colour?,Swims?,Long legs?
coot,black,yes,no
{MARKUP},brown,no,
crow,black,no,no
swan,white,yes,no
heron,white,no,yes
gull,white,no,no
tern,white,no,no
dodo,grey,no,no
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("key")
    (folder / "key.yaml").write_text(yaml.safe_dump(KEY, sort_keys=False))
    (folder / "t.csv").write_text(TABLE)
    cli(f"tree draw {folder}/key.yaml --traits {folder}/t.csv --out {folder}/key.html")
    return folder


@pytest.fixture
def reader(browser, folder):
    reader = chromium.Reader(browser, folder / "key.html", width=320, height=700)
    reader.page.goto(reader.address)
    yield reader
    assert reader.cut_off("html, button") == []
    reader.context.close()
    assert (reader.problems, reader.requests) == ([], [])


def press(reader, *buttons):
    """The heading that is then shown."""
    for name in buttons:
        reader.page.get_by_role("button", name=name).first.click()
    return reader.texts(".key-widget h2")[0]


def test_a_key_is_followed_and_taken_back(reader):
    assert reader.texts(".choice") == ["black or brown 3 classes", "white 4 classes"]
    assert press(reader, "black or brown", "no 2 classes", "yes") == MARKUP
    assert press(reader, "Back").endswith("Hooked bill?")
    assert press(reader, "Change the answer to 1", "white", "no 3 classes", "no gull") == "One of these 2"
    assert reader.texts(".classes li") == ["gull", "tern"]
    assert press(reader, "Start again", "None of these") == "No class fits"


def test_what_cannot_be_seen_is_asked_once_and_every_lead_is_followed(reader):
    assert press(reader, "Cannot see this", "yes coot").endswith("Swims?")
    assert press(reader, "None of these") == "coot"
    assert press(reader, "Start again", "Cannot see this", "Cannot see this").endswith("Hooked bill?")
    assert press(reader, "no crow", "yes heron") == "One of these 4"
    assert reader.texts(".classes li") == ["coot", "crow", "heron", "swan"]


def test_the_keyboard_is_enough(reader):
    for key in [*["Tab"] * 4, "Enter", "Tab", "Space"]:
        reader.page.keyboard.press(key)
    assert reader.texts(".key-widget h2:focus") == ["swan"]


def test_traits_are_answered_in_any_order(reader):
    assert press(reader, "Traits in any order") == "7 classes remain"
    reader.page.get_by_label("Long legs?").select_option("yes")
    assert set(reader.texts(".classes li")) == {MARKUP, "heron"}
    assert reader.texts("option")[1:4] == ["black (0)", "brown (1)", "white (1)"]
    reader.page.get_by_label("Colour?").select_option("black")
    assert press(reader) == "No class fits"
    assert set(reader.texts(".classes li")) == {MARKUP, "heron", "coot", "crow"}
    assert press(reader, "Start again") == "7 classes remain"


def test_without_scripts_the_couplets_are_links(browser, folder):
    reader = chromium.Reader(browser, folder / "key.html", java_script_enabled=False)
    reader.page.goto(reader.address)
    reader.page.get_by_role("link").first.click()
    assert reader.texts("h2:target") == ["2. Swims? (from 1)"]
    reader.context.close()


def test_a_table_is_of_no_use_to_a_picture(folder):
    with pytest.raises(MyopiaError, match=r"Add --out key\.html"):
        cli(f"tree draw {folder}/key.yaml --traits {folder}/t.csv --out {folder}/key.svg")
