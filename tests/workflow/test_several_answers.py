from studies import load_results, toy_record, toy_study

from myopia.tables.score_files import score_files


def test_replies_with_several_answers_are_counted_in_tables_and_scores(tmp_path):
    records = [toy_record("tree", image) for image in range(3)]
    records[0].steps[0].several_answers = records[2].steps[0].several_answers = True
    count = f"2 of {sum(len(record.steps) for record in records)}"
    results = load_results(*toy_study(tmp_path, records, partial=True))
    assert f"several answers, and one was taken: {count} in tree." in results.marks(["tree"])[-1]
    assert not any("several" in mark for mark in results.marks(["zero_shot"]))
    (tmp_path / "run.jsonl").write_text("".join(record.line() for record in records))
    assert f"{count} questions got a reply that holds several" in score_files([tmp_path / "run.jsonl"])
