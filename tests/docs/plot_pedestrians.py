#!/usr/bin/env python3
"""Plots the tables of the `pedestrians` benchmark beside published figures. It needs Matplotlib.

usage: ./dev bench pedestrians | tests/docs/plot_pedestrians.py docs/images/pedestrians.png
"""
# mypy: disable-error-code="import"

import re
import sys

from matplotlib.figure import Figure

# Widths in metres and people a second, as JuPedSim's validation tests list them.
EXPERIMENTS = {
    "Kretz et al., 2006": {0.4: [0.879, 0.899], 0.5: [1.007, 1.036], 0.6: [1.124], 0.7: [1.222, 1.251],
                           0.8: [1.388, 1.417, 1.456], 0.9: [1.534, 1.583, 1.632], 1.0: [1.710, 1.808, 1.876, 2.023],
                           1.2: [2.033, 2.111, 2.287]},
    "Seyfried et al., 2009": {0.8: [1.288], 0.9: [1.674], 1.0: [1.900], 1.1: [2.123], 1.2: [2.364]},
}


def columns_of(table: str) -> list[tuple[float, ...]]:
    return list(zip(*([float(cell) for cell in row.strip("| ").split("|")] for row in table.splitlines())))


def main() -> None:
    speeds, flows = map(columns_of, re.findall(r"(?m)(?:^\| \d.*\n)+", sys.stdin.read()))
    figure = Figure(figsize=(10, 4), layout="constrained")
    left, right = figure.subplots(1, 2)

    left.plot(speeds[0], speeds[2], color="black", label="Weidmann, 1993")
    left.plot(speeds[0], speeds[1], "o", label="Waywright")
    left.set(title="Speed in a corridor", xlabel="People a square metre", ylabel="Speed, m/s")

    right.plot(flows[0], flows[1], "o-", label="Waywright, one way")
    right.plot(flows[0], flows[2], "s-", label="Waywright, both ways together")
    for (name, runs), marker in zip(EXPERIMENTS.items(), "+x"):
        points = [(width, flow) for width, found in runs.items() for flow in found]
        right.plot(*zip(*points), marker, color="black", label=f"{name}, one way")
    right.set(title="Flow through a gap", xlabel="Width, m", ylabel="People a second")

    for axes in (left, right):
        axes.set(xlim=(0, None), ylim=(0, None))
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(sys.argv[1], dpi=100)


if __name__ == "__main__":
    main()
