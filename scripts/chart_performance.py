#!/usr/bin/python3
"""Draws docs/images/performance.png from the first table of docs/performance.md.

It needs matplotlib.
"""

import re
from pathlib import Path
from typing import NamedTuple

from matplotlib import pyplot

DOCS = Path(__file__).resolve().parent.parent / "docs"

# | work | beside | 12× | 10× |, perhaps with the result in bold.
ROW = re.compile(r"\| ([^|]+) \| ([^|]+) \| \**([\d,.]+)×\** \| ([\d,.]+)× \|")


class Result(NamedTuple):
    label: str
    gain: float
    aim: float


def read_results() -> list[Result]:
    page = (DOCS / "performance.md").read_text("utf-8")
    first_table = page.split("\n\n")[1].replace("`", "")
    return [
        Result(f"{work}\nbeside {peer}", number(gain), number(aim))
        for work, peer, gain, aim in ROW.findall(first_table)
    ]


def number(text: str) -> float:
    return float(text.replace(",", ""))


def main() -> None:
    labels, gains, aims = zip(*read_results())
    figure, axes = pyplot.subplots(figsize=(8, 0.55 * len(labels) + 0.6))
    axes.barh(labels, gains, height=0.6, color="#3d7ab8")
    axes.scatter(aims, labels, marker="|", s=500, color="#222", label="aim", zorder=2)
    for row, gain in enumerate(gains):
        axes.text(1.1, row, f"{gain:,g}×", va="center", color="white", weight="bold")
    axes.set(xscale="log", xlim=(1, 1.5 * max(*gains, *aims)), xlabel="times as fast")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0, labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, markerscale=0.5)
    figure.savefig(DOCS / "images" / "performance.png", dpi=110, bbox_inches="tight")


if __name__ == "__main__":
    main()
