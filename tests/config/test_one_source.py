"""What identifies a reply is said on the field, and what a back end is in its row."""

import sys
from types import ModuleType

import pytest
from pydantic import create_model

import myopia
from myopia.classifier.saved_model import SavedModel
from myopia.config.loading import load_config
from myopia.config.schema import (
    BACKENDS,
    HARMLESS,
    IN_REQUEST,
    RESULTS,
    RUNS_CODE,
    SAME_REPLIES,
    BackendRow,
    ModelConfig,
)
from myopia.models.interface import Backend
from myopia.runner.client import ModelClient

PLAIN = ModelConfig(id="m", base_url="http://127.0.0.1:9/v1")


def client(settings):
    return ModelClient(settings, None, "m")


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
@pytest.mark.parametrize("name", ModelConfig.model_fields)
def test_every_field_that_can_change_a_reply_is_told_apart_everywhere(name):
    values = {"backend": "local", "max_tokens": 9, "dtype": "float16", "price": None}
    changed = PLAIN.model_copy(
        update={name: values.get(name, {"a": 1} if name.endswith(("kwargs", "body")) else "x")}
    )
    shapes = name not in ModelConfig.marked(HARMLESS, RESULTS, SAME_REPLIES)
    assert (changed.shaping_replies != PLAIN.shaping_replies) == shapes
    in_the_name = name == "id" or (shapes and name not in ModelConfig.marked(IN_REQUEST))
    assert (changed.identity != PLAIN.identity) == in_the_name
    difference = SavedModel.of(client(PLAIN)).difference(client(changed), [])
    assert bool(difference) == (name == "base_url" or (shapes and name not in ModelConfig.marked(RUNS_CODE)))


def test_a_new_field_with_no_mark_names_other_replies():
    extended = create_model("Extended", __base__=ModelConfig, top_k=(int | None, None))
    assert (extended(id="m").identity, extended(id="m", top_k=3).identity) == ("m", 'm {"top_k": 3}')


def test_a_new_paid_back_end_gets_a_budget_from_its_row(dataset, monkeypatch):
    class Dear(Backend):
        calls = 0

        async def ask(self, request):
            Dear.calls += 1
            return myopia.Reply("0", cost=1.0)

    module = ModuleType("dear")
    module.facts, module.connect = lambda settings: {}, lambda settings, connection: Dear()
    monkeypatch.setitem(sys.modules, "myopia.runner.backends.dear", module)
    monkeypatch.setitem(BACKENDS, "local", BackendRow("dear", paid=True, remote=True, exact=False))
    with pytest.raises(myopia.MyopiaError, match=r"budget of \$3.5 is used up"):
        myopia.run("zero_shot", {"id": "m", "backend": "local", "budget": 3.5}, dataset)
    assert Dear.calls == 3


def test_the_papers_study_minds_another_tree_only_where_it_is_chosen():
    own_tree = {"datasets": {"cifar10": {"tree": "mine.yaml"}}}
    assert load_config(own_tree).datasets["cifar10"].tree == "mine.yaml"
    with pytest.raises(myopia.MyopiaError, match="did not walk"):
        load_config(own_tree, {"study": "paper"})


def test_a_local_model_is_the_same_unless_its_commit_differs():
    local = ModelConfig(id="m", backend="local")
    saved = SavedModel.of(client(local), ["m@753c175"])
    names = ["m@753c175 (float32)", "m (bfloat16)", "m@1234567 (float32)"]
    assert [bool(saved.difference(client(local), [name])) for name in names] == [False, False, True]
