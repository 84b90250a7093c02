import pytest

from myopia.data.class_lookup import ClassLookup


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Cooper’s hawk", 0),
        ("COOPERʼS_HAWK", 0),
        ("Red-headed vulture", 1),
        ("red–headed vulture", 1),
        ("black backed gull", 2),
        ("grade A−", 3),
        ("Grade A", 4),
        ("re-cover", 5),
        ("Re Cover", 6),
        ("re–cover", None),
    ],
)
def test_a_name_is_found_in_any_typography_and_the_closest_spelling_wins(typed, label):
    names = ["Cooper's hawk", "Red headed vulture", "Black‑backed gull", "grade A-", "grade A"]
    assert ClassLookup(dict(enumerate([*names, "re-cover", "re cover"]))).by_name(typed) == label
