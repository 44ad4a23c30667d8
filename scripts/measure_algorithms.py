#!/usr/bin/env python3
"""Remakes the figures and pictures of docs/reference/algorithms.md.

Run it on an idle machine. The measurements need the public sample maps, in the folder that
WAYFIELD_SAMPLE_DATA names (default: ../shared/data).
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "reference" / "algorithms.md"

Scores = dict[str, dict[str, Any]]

GENERATED = {"open ground": "open", "rooms": "rooms", "maze": "maze"}
PUBLIC = {
    "city": "movingai/Berlin_0_256.map",
    "roads": "graphs/andorra.osm.pbf",
    "mesh": "meshes/scene_mp_2p_01.mesh",
}
GUIDE_ROWS = (
    "dfs bfs bidirectional-bfs dijkstra greedy astar astar/euclidean astar/manhattan"
    " astar/landmarks jps polyanya hubs human table"
).split()
GAME_AND_CITY_MAPS = (
    "arena lak303d den520d brc202d orz900d battleground AR0011SR Aftershock TheFrozenSea"
    " Berlin_0_256 Berlin_0_1024"
).split()
PICTURES = {
    "rooms": "dfs,bfs,bidirectional-bfs,greedy,astar,jps,human,table",
    "open": "dijkstra,astar,hubs",
    "town": "astar/euclidean,astar/landmarks,hubs",
    "plaza": "greedy,astar,polyanya",
}


class Bench:
    """Runs the program on generated and public maps."""

    def __init__(self, launcher: list[str], data: Path, scratch: Path) -> None:
        self.launcher = launcher
        self.data = data
        self.scratch = scratch

    def run(self, *args: object) -> str:
        command = [*self.launcher, *map(str, args)]
        print(shlex.join(command), file=sys.stderr)
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(done.stderr)
        return done.stdout

    def generate(self, kind: str, *options: object) -> Path:
        path = self.scratch / f"{kind}.json"
        path.write_text(self.run("map", "generate", kind, *options))
        return path

    def compare(self, path: Path, *options: object) -> Scores:
        scenario = path.with_name(path.name + ".scen")
        files = [path, scenario] if scenario.exists() else [path]
        scores = json.loads(self.run("compare", *files, "--json", *options))
        return {score["algorithm"]: score for score in scores}


def duration(micros: float) -> str:
    value, unit = (micros, "µs") if micros < 995 else (micros / 1000, "ms")
    return f"{float(f'{value:.2g}'):,g} {unit}"


def excess(score: dict[str, Any]) -> str:
    percent = 100 * (score["meanRatio"] - 1)
    return f"+{percent:.1f}%" if percent < 10 else f"+{percent:,.0f}%"


def guide_cell(score: dict[str, Any] | None) -> str:
    if score is None:
        return ""
    time = duration(score["meanMicros"])
    return time if score["exact"] else f"{time} ({excess(score)})"


def markdown(rows: list[list[str]]) -> str:
    rule = ["---"] + ["--:"] * (len(rows[0]) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], rule, *rows[1:]])


def guide(bench: Bench) -> str:
    paths = {
        name: bench.generate(kind, "--size", 256, 256)
        for name, kind in GENERATED.items()
    }
    paths |= {name: bench.data / file for name, file in PUBLIC.items()}
    columns = [bench.compare(path, "--queries", 200) for path in paths.values()]
    rows = [["", *paths]]
    rows += [
        [f"`{row}`", *(guide_cell(c.get(row)) for c in columns)] for row in GUIDE_ROWS
    ]
    for title, row in [
        ("landmarks, to set up", "astar/landmarks"),
        ("hubs, to set up", "hubs"),
        ("a table, to build", "table"),
    ]:
        rows.append([title, *(duration(1000 * c[row]["setUpMillis"]) for c in columns)])
    rows.append(
        [
            "agents to pay for it",
            *(str(c["table"]["agentsToPay"] or "") for c in columns),
        ]
    )
    return markdown(rows)


def hub_figures(bench: Bench, paths: list[Path]) -> str:
    rows = [["map", "`hubs` excess", "`human` excess", "`hubs` speed", "`human` speed"]]
    for path in paths:
        scores = bench.compare(
            path, "--queries", 200, "--algorithms", "astar,hubs,human"
        )
        both = [scores["hubs"], scores["human"]]
        plain = scores["astar"]["longestTenthMicros"]
        speeds = [f"{plain / score['longestTenthMicros']:.1f}×" for score in both]
        rows.append([path.name, *map(excess, both), *speeds])
    return markdown(rows)


def every_map(data: Path) -> list[Path]:
    patterns = "movingai/*.map ros/*.yaml tiled/*.tmx graphs/* meshes/*.mesh meshes/*.obj".split()
    return [path for pattern in patterns for path in sorted(data.glob(pattern))]


def draw(bench: Bench) -> None:
    for kind, algorithms in PICTURES.items():
        png = ROOT / "docs" / "images" / f"algorithms-{kind}.png"
        bench.compare(bench.generate(kind), "--algorithms", algorithms, "--png", png)


def publish(name: str, table: str) -> None:
    """Replaces the table that follows the comment of this name."""
    pattern = re.compile(rf"(<!-- measure_algorithms.py {name} -->\n\n)(\|.*\n)+")
    PAGE.write_text(
        pattern.sub(lambda old: old[1] + table, PAGE.read_text("utf-8")), "utf-8"
    )
    print(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "part",
        choices=["guide", "hubs", "hubs-everywhere", "pictures"],
        help="hubs-everywhere only prints; the others also update the page",
    )
    sample_data = ROOT / (os.environ.get("WAYFIELD_SAMPLE_DATA") or "../shared/data")
    parser.add_argument("--data", type=Path, default=sample_data)
    parser.add_argument(
        "--launcher", type=shlex.split, default=[str(ROOT / "wayfield")]
    )
    args = parser.parse_args()
    if args.part != "pictures" and not args.data.is_dir():
        parser.error(f"there are no maps in {args.data}; name their folder with --data")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.launcher, args.data, Path(scratch))
        if args.part == "guide":
            publish("guide", guide(bench))
        elif args.part == "hubs":
            paths = [
                args.data / "movingai" / f"{name}.map" for name in GAME_AND_CITY_MAPS
            ]
            publish("hubs", hub_figures(bench, paths))
        elif args.part == "hubs-everywhere":
            print(hub_figures(bench, every_map(args.data)))
        else:
            draw(bench)


if __name__ == "__main__":
    main()
