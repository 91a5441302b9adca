import csv
import io
import os
import time

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tutor.export.tables import csv_bytes, xlsx_bytes


def test_a_formula_after_a_semicolon_is_escaped_and_numbers_are_kept():
    assert csv_bytes([["a;=1+1"], [-2]]) == b"a;'=1+1\r\n-2\r\n"


@settings(derandomize=True, deadline=None)
@given(st.text('a;,"=+-@＝ \t\r\n', max_size=6), st.booleans())
@example("a;=1+1", True)
@example('a;"=1', False)
def test_no_separator_turns_text_into_a_formula(cell, quoted):
    text = csv_bytes([["x", cell]], quote_all_text=quoted).decode("utf-8-sig")
    assert next(csv.reader(io.StringIO(text, newline="")))[1].replace("'", "") == cell
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter):
            assert not [each for each in row if each.lstrip().startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize("now", [86_400, 10_420_000_000], ids=["1970", "2300"])
def test_a_workbook_is_written_whatever_the_clock_says(now, monkeypatch):
    localtime = time.localtime
    with monkeypatch.context() as clock:
        clock.setattr(time, "localtime", lambda _seconds=None: localtime(now))
        clock.setitem(os.environ, "SOURCE_DATE_EPOCH", str(now))
        content = xlsx_bytes({"Marks": [["=1+1", 50]]})
    assert list(openpyxl.load_workbook(io.BytesIO(content))["Marks"].values) == [("=1+1", 50)]
