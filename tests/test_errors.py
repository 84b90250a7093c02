import pytest

from myopia.errors import MyopiaError, Problem, raise_problems


def test_a_repeated_problem_is_said_once_with_a_count():
    missing = [Problem(f"row {n}", f"{n}.png is missing.", kind="missing") for n in range(2000)]
    with pytest.raises(MyopiaError) as raised:
        raise_problems("Birds", [*missing, "no tree.", "no tree.", Problem("row 9", "no label.")])
    assert str(raised.value).splitlines() == [
        "Birds: 2,003 problems",
        "  row 0: 0.png is missing. The same holds for 1,999 more: row 1; row 2; row 3; row 4; row 5; ...",
        "  no tree. (2 times)",
        "  row 9: no label.",
    ]
