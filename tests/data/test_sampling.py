from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from myopia.data.dataset import Example
from myopia.data.sampling import cot_sample, image_probe_sample, take, two_per_class_sample
from myopia.io.sources import Source
from myopia.paper.release import load_paper_dataset


@given(st.lists(st.integers(0, 5), max_size=40), st.integers(1, 40), st.integers(0, 10))
def test_a_limit_is_balanced_nested_and_blind_to_row_order(labels, limit, more):
    examples = [Example(str(number), label, bytes) for number, label in enumerate(labels)]
    chosen = take(examples, limit)
    assert len(chosen) == min(limit, len(examples))
    assert set(chosen) == set(take(examples[::-1], limit)) <= set(take(examples, limit + more))
    counts, available = Counter(example.label for example in chosen), Counter(labels)
    assert all(counts[label] >= min(available[label], max(counts.values()) - 1) for label in available)


def test_the_papers_samples_are_reproduced(shared, tmp_path):
    source = Source(str(shared / "release"), tmp_path)
    mnist, coco = (load_paper_dataset(name, source, tmp_path) for name in ("mnist", "mscoco"))
    assert [example.id for example in cot_sample(mnist, mnist.examples)[:3]] == ["051148", "033136", "008028"]
    assert [example.id for example in cot_sample(coco, coco.examples)[:3]] == ["388754", "472058", "147108"]
    assert [coco.examples.index(each) for each in two_per_class_sample(coco, coco.examples, 50)[:4]] == [
        27,
        35,
        60,
        76,
    ]
    assert len(two_per_class_sample(mnist, mnist.examples, 50)) == 20
    assert len(image_probe_sample(mnist, mnist.examples)) == 50
