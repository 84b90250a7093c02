import pytest

from myopia.models.thinking import THINKING_TAGS, ends_in_thinking, split_thinking


@pytest.mark.parametrize(("opening", "closing"), THINKING_TAGS)
def test_every_form_is_kept_out_of_the_text(opening, closing):
    assert split_thinking(f"{opening}no beak{closing}\nyes") == ("yes", "no beak")
    assert split_thinking(f"{opening.upper()}no beak{closing.lower()}yes") == ("yes", "no beak")
    assert split_thinking(f"no beak{closing}yes") == ("yes", "no beak")
    assert split_thinking(f"{opening}no beak") == ("", "no beak")
    assert split_thinking(f"{opening}no {closing}{opening}beak{closing}yes") == ("yes", "no beak")
    assert ends_in_thinking(f"assistant\n{opening}\n")
    assert not ends_in_thinking(f"assistant\n{opening}\n{closing}\n")


def test_a_tag_that_the_template_opened_hides_all_until_it_is_closed():
    assert split_thinking("no beak", already_open=True) == ("", "no beak")
    assert split_thinking("no beak</think>yes", already_open=True) == ("yes", "no beak")


def test_text_without_tags_is_unchanged():
    assert split_thinking(" I think yes\n") == (" I think yes\n", None)
    assert split_thinking(None) == (None, None)
