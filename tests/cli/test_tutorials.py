"""The classic canvas demos, against the values that their own JavaScript computes."""
import csv

import pytest
from conftest import ROOT

DEMOS = sorted((ROOT / "tests/reference/tutorials").glob("*.yaml"))


def test_all_demos_are_here():
    assert len(DEMOS) == 27


@pytest.mark.parametrize("demo", DEMOS, ids=lambda path: path.stem)
def test_demo_matches(reel, demo):
    expected = list(csv.DictReader(demo.with_suffix(".expected.csv").open()))
    rows = reel.trace(demo)
    assert len(rows) == len(expected)
    for row, wanted in zip(rows, expected):
        assert row["body"] == wanted.pop("body")
        for column, value in wanted.items():
            # The demos truncate colours to whole numbers.
            tolerance = 1 if column in ("red", "green", "blue") else 1e-6
            assert abs(row[column] - float(value)) <= tolerance, (row["tick"], column)
