"""A small run beside a long history of the same model: python benchmarks/history.py [REPLIES]"""

import json
import sys
from hashlib import sha256

from measure import MYOPIA, measure, scratch, serving

OUT = "run.jsonl"
count = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
with scratch() as folder, serving() as server:

    def seconds(sample: str, *more: str) -> float:
        run = f"run --dataset starter-fashion --method zero_shot --model m --limit 20 --out {OUT}".split()
        return measure(
            [*MYOPIA, *run, "--base-url", server.url, "--sample", sample, *more], folder
        ).cpu_seconds

    budget = "--price", "1,1", "--budget", "1e6"
    seconds("to warm up")
    alone = seconds("alone")
    [line, *_] = next((folder / "data/replies/m").glob("*.jsonl")).read_text().splitlines(keepends=True)
    key = json.loads(line)["key"]
    with (folder / "data/replies/m/history.jsonl").open("w") as history:
        history.writelines(line.replace(key, sha256(b"%d" % number).hexdigest()) for number in range(count))
    print(f"With no history: {alone:.2f} CPU seconds. With {count:,} replies of {len(line)} bytes:")
    for name, more in {"without a budget": (), "with a budget": budget}.items():
        first, later = (seconds(f"{name} {number}", *more) / alone for number in range(2))
        print(f"  {name}: {first:.1f} times as long at first, and {later:.1f} times after that")
