#!/usr/bin/python3
"""Draws docs/images/performance.png with matplotlib.

The figures are those of the first table in docs/internals/performance.md.
"""

import re
from pathlib import Path
from typing import NamedTuple

from matplotlib import pyplot

DOCS = Path(__file__).resolve().parent.parent / "docs"

# | work | compared with | 12× |
ROW = re.compile(r"\| ([^|]+) \| ([^|]+) \| ([\d,.]+)× \|")


class Result(NamedTuple):
    label: str
    gain: float


def read_results() -> list[Result]:
    page = (DOCS / "internals" / "performance.md").read_text("utf-8")
    first_table = page.split("\n\n")[1].replace("`", "")
    return [
        Result(f"{work}\ncompared with {peer}", number(gain))
        for work, peer, gain in ROW.findall(first_table)
    ]


def number(text: str) -> float:
    return float(text.replace(",", ""))


def main() -> None:
    labels, gains = zip(*read_results())
    figure, axes = pyplot.subplots(figsize=(8, 0.55 * len(labels) + 0.6))
    axes.barh(labels, gains, height=0.6, color="#3d7ab8")
    for row, gain in enumerate(gains):
        axes.text(1.1, row, f"{gain:,g}×", va="center", color="white", weight="bold")
    axes.set(xscale="log", xlim=(1, 1.5 * max(gains)), xlabel="times as fast")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0, labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "images" / "performance.png", dpi=110, bbox_inches="tight")


if __name__ == "__main__":
    main()
