"""Methods and findings in words that need no glossary."""

from collections.abc import Collection

import pandas as pd

from myopia.errors import in_words
from myopia.methods.conditions import condition_of, label_of

QUESTION = "Does a model classify images better by walking a decision tree than by naming the class at once?"

_NAMES = {
    "zero_shot": "Give the class's number at once",
    "zero_shot_named": "Write the class's name at once",
    "zero_shot_scored": "Name the class at once",
    "zero_shot_described": "Name the class, given descriptions",
    "zero_shot_centred": "Name the class, less the model's leaning",
    "zero_shot_calibrated": "Name the class, calibrated on labels",
    "zero_shot_learned": "Name the class, learned from labels",
    "zero_shot_prompts": "Name the class, learned on several prompts",
    "cot": "Reason, then name the class",
    "clip": "Match the nearest class name",
    "clip_described": "Match the nearest description",
    "chils": "Match a branch, then a class in it",
    "tree": "Walk a fixed tree, answering freely",
    "tree_constrained": "Walk a fixed tree",
    "tree_history": "Walk a fixed tree in one conversation",
    "tree_described": "Walk a fixed tree, given descriptions",
    "tree_history_2025": "Walk a fixed tree, told the answers so far",
    "tree_described_2025": "Walk a fixed tree, all classes described",
    "tree_vote": "Walk a fixed tree, voting at each step",
    "tree_whole": "Read the whole tree at once",
    "tree_search": "Search a fixed tree",
    "tree_centred": "Search a tree, less the model's leaning",
    "tree_calibrated": "Search a tree, calibrated on labels",
    "tree_learned": "Learn from the tree's questions",
    "tree_learned_pool": "Learn from the tree's questions and more",
    "pool_learned": "Learn from a pool of questions",
    "tree_grown": "Walk a tree grown from labels",
    "tree_key": "Follow a key chosen for the model",
    "tree_key_centred": "Follow a key, less the model's leaning",
    "tree_key_learned": "Follow a key, with learned traits",
    "all_traits": "Ask every trait",
    "all_traits_learned": "Weigh every learned trait",
    "random_keys": "Random true keys",
}
_CONTROLS = {"irrelevant": "on irrelevant questions", "answers_only": "on the answers alone"}
_SUBJECTS = {
    "zero_shot": "giving the class's number at once",
    "zero_shot_named": "writing the class's name at once",
    "zero_shot_scored": "naming the class at once",
    "tree": "walking a fixed tree with free answers",
    "tree_constrained": "walking a fixed tree",
    "tree_key": "a key chosen for the model",
    "tree_key_centred": "a key chosen for the model",
    "tree_key_learned": "a key with learned traits",
    "all_traits": "asking every trait",
    "all_traits_learned": "weighing every learned trait",
    "tree_grown": "a tree grown from labels",
}
_VERBS = {"ahead": "beats", "behind": "trails", "level": "is not clearly different from"}


def plain_name(condition: str) -> str:
    about = condition_of(condition)
    if about.control and about.control_of:
        return f"{plain_name(about.control_of)}, {_CONTROLS[about.control]}"
    return _NAMES.get(condition) or label_of(condition)


def name_under_its_method(condition: str, variant: str) -> str:
    """For a list in which a control follows the method that it checks."""
    control = condition_of(condition).control
    return titled(f"  the same {_CONTROLS[control]}" if control else plain_name(condition), variant)


def answer(findings: pd.DataFrame, datasets: int, collapsed: Collection[tuple[str, ...]] = ()) -> str:
    """A sentence from the verdicts on each `question`. `collapsed` has datasets, conditions and variants."""
    clauses, last_subject = [], ""
    for question, rows in findings.groupby("question", sort=False):
        subject = _subject(rows["condition"].iloc[0])
        against = rows["against_condition"].iloc[0]
        rival = "the fixed tree" if against == "tree_constrained" else _subject(against)
        rival = "the best way of naming the class" if question == "naming" else rival
        standings = _standings(rows, rival, datasets, collapsed)
        clauses.append(f"{'it' if subject == last_subject else subject} {standings}")
        last_subject = subject
    sentence = "; ".join(clauses)
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def _subject(condition: str) -> str:
    return _SUBJECTS.get(condition, f'"{plain_name(condition)}"')


def _standings(rows: pd.DataFrame, rival: str, datasets: int, collapsed: Collection[tuple[str, ...]]) -> str:
    parts: list[str] = []
    for verdict, verb in _VERBS.items():
        if (alike := rows[rows["verdict"] == verdict]).empty:
            continue
        words = [verb, "it" if parts else rival]
        if verdict != "level":
            least_and_most = alike["delta"].abs().agg(["min", "max"])
            sizes = " to ".join(dict.fromkeys(f"{size:.{int(size < 1)}f}" for size in least_and_most))
            words.append(f"by {sizes} {'point' if sizes == '1' else 'points'}")
        if datasets > 1:
            words += ["on", "every dataset" if len(alike) == datasets else in_words([*alike.dataset], "and")]
        rivals = alike[["dataset", "against_condition", "against_variant"]].itertuples(index=False, name=None)
        if fallen := [run[0] for run in rivals if run in collapsed]:
            where = f" on {in_words(fallen, 'and')}" if len(alike) > 1 else ""
            words.append(f"(though that rival has collapsed{where})")
        parts.append(" ".join(words))
    return in_words(parts, "and")


def titled(name: str, variant: str | None) -> str:
    return f"{name} ({variant})" if variant else name
