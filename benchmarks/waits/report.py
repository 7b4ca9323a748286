"""Prints the times as tables, with each target that is missed."""

import math
from statistics import median

from benchmarks.waits.heavy import LAST_CAVE, PICTURE
from benchmarks.waits.host import TERMINAL

ANSWER_WITHIN_S = 0.1
HEAVY_WITHIN_S = 1.0
MOST_GROWTH = 2


def p95(seconds):
    """Give the nearest rank, which is the slowest of fewer than twenty."""
    return sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1]


def _limit_of(name):
    if name.startswith(TERMINAL):
        return math.inf
    return HEAVY_WITHIN_S if name.startswith(PICTURE) or name == LAST_CAVE else ANSWER_WITHIN_S


def _cell(seconds):
    if not seconds:
        return ""
    first, *later = seconds
    figures = [first, median(later), p95(later)] if later else [first]
    return " / ".join(f"{1000 * one:,.0f}" for one in figures)


def _misses(name, runs):
    """List the targets that a row misses. `runs` holds its times for each size, the largest last."""
    misses = []
    if any(seconds and seconds[0] > _limit_of(name) for seconds in runs):
        misses.append("first use")
    if any(seconds[1:] and p95(seconds[1:]) > _limit_of(name) for seconds in runs):
        misses.append("p95")
    if _limit_of(name) == ANSWER_WITHIN_S and len(runs) > 1 and runs[-1] and runs[-2]:
        growth = median(runs[-1]) / median(runs[-2])
        if growth > MOST_GROWTH:
            misses.append(f"grows {growth:.1f} times")
    return misses


def print_table(title, columns):
    """Print a row for each thing timed. `columns` maps each heading to the times by name."""
    names = sorted({name for times in columns.values() for name in times})
    print(f"\n| {title}, in ms: first use / median / p95 | {' | '.join(columns)} | Missed |")
    print("|---" * (len(columns) + 2) + "|")
    for name in names:
        runs = [times.get(name, []) for times in columns.values()]
        print(f"| {name} | {' | '.join(map(_cell, runs))} | {', '.join(_misses(name, runs))} |", flush=True)
