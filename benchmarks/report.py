"""A report's size, the time until it can be used, and the time that it takes to answer a click.

    python benchmarks/report.py results/paper/report.html

Each time is the median over fresh pages, so no click profits from an earlier round. The peer is a page
that holds one link, measured in the same way and in the same run.
"""

import argparse
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from chromium import Reader, launched

PEER = """<!doctype html><main><a href="#next">link</a></main><script>
(onhashchange = () => document.querySelector("main").dataset.shown = location.hash)()</script>"""

PAUSE = 300  # milliseconds before each click, as even a quick reader needs
CLICKS = {
    "overview to a node": ".points a:has(q)",
    "another node": ".question >> nth=1",
    "a leaf, with its path": ".leaf",
    "back to a node": ".question",
    "node to an image": ".panel .tile",
    "next image": "#next",
    "list of images": "#view-images",
    "classes": "#view-classes",
    "tables": "#view-tables",
    "figures": "#view-figures",
    "overview": "#view-overview",
}

# Runs before the page's own scripts. A timer set in an animation frame fires once that frame is painted.
STOPWATCH = """
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
async function until(ready) {
  while (!ready()) await new Promise((done) => setTimeout(done, 1));
  await painted();
  return performance.now();
}
window.timed = async (start, previous) => {
  const shown = () => document.querySelector("main")?.dataset.shown;
  const view = await until(() => shown() === location.hash && shown() !== previous);
  const drawn = () => !document.querySelector("[aria-busy]");
  const charts = drawn() ? view : await until(drawn);
  return [view - start, charts - start];
};
window.opening = timed(0);
"""
CLICK = """(element) => {
  const [start, previous] = [performance.now(), location.hash];
  element.click();
  return timed(start, previous);
}"""


def processor_time(session):
    """Milliseconds that the page's main thread has run for, which other load hardly changes."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def measure(browser, file, fragment, clicks):
    reader = Reader(browser, file)
    reader.page.add_init_script(STOPWATCH)
    session = reader.context.new_cdp_session(reader.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    reader.visit(fragment)
    times = {"open": [*reader.page.evaluate("opening"), processor_time(session)]}
    for name, selector in clicks.items():
        target = reader.page.wait_for_selector(selector)
        reader.page.wait_for_timeout(PAUSE)
        before = processor_time(session)
        times[name] = [*target.evaluate(CLICK), processor_time(session) - before]
    reader.context.close()
    if reader.problems or reader.requests:
        sys.exit(f"{file}: {reader.problems + reader.requests}")
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("report", type=Path)
    parser.add_argument("--dataset", default="", help="the default is the study's first")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    samples = defaultdict(list)
    with launched() as browser, tempfile.TemporaryDirectory() as folder:
        peer = Path(folder, "peer.html")
        peer.write_text(PEER)
        for _ in range(arguments.rounds):
            for name, times in measure(browser, peer, "start", {"click": "a"}).items():
                samples[f"peer: {name}"].append(times)
            fragment = f"overview?dataset={arguments.dataset}"
            for name, times in measure(browser, arguments.report, fragment, CLICKS).items():
                samples[name].append(times)

    medians = {name: [*map(statistics.median, zip(*times, strict=True))] for name, times in samples.items()}
    print(f"{arguments.report}: {arguments.report.stat().st_size / 1e6:.1f} MB")
    print(f"{'':20}{'painted, ms':>12}{'× peer':>8}{'with charts, ms':>17}{'CPU, ms':>9}")
    for name, (view, charts, cpu) in medians.items():
        peer_time, *_ = medians["peer: open" if name.endswith("open") else "peer: click"]
        print(f"{name:20}{view:12.0f}{view / peer_time:8.1f}{charts:17.0f}{cpu:9.0f}")


if __name__ == "__main__":
    main()
