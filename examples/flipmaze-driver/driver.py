"""Feeds a flipmaze solution that is written as the judge's function solution(visible, hidden, k):

    gridbench judge flipmaze -- python3 driver.py solution.py
"""
import runpy
import sys


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: python3 driver.py SOLUTION.py < INPUT")
    rows, columns, cost, *cells = map(int, sys.stdin.read().split())
    lines = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    print(runpy.run_path(sys.argv[1])["solution"](lines[:rows], lines[rows:], cost))


if __name__ == "__main__":
    main()
