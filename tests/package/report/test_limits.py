"""A file that is far too large is refused by name, even where memory is short."""

import io
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.own_data import as_workbook
from tests.support.spreadsheets import make

CAPPED_READER = """
import sys
from logreg import read_table
try:
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
except (ImportError, ValueError, OSError):
    pass  # Windows and macOS have no such cap.
for path in sys.argv[1:]:
    try:
        print(len(read_table(path)), "rows")
    except ValueError as error:
        print(error)
"""
FAR_ODS_CELL = (
    '<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
    '<table:table-row><table:table-cell table:number-columns-repeated="900"/>'
    '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
)


def with_member(content, member, edit):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name).decode()) if name == member else old.read(name))
    return result.getvalue()


def workbook(rows, far_column, far_row):
    """Ten columns of numbers and one more cell, which the sheet's stated size leaves out."""
    cells = "".join(f'<c r="{letter}#"><v>#.123456789012345</v></c>' for letter in "ABCDEFGHIJ")
    body = "".join(f'<row r="#">{cells}</row>'.replace("#", str(n + 1)) for n in range(rows))
    xml = (
        '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f'<dimension ref="A1:J{rows}"/><sheetData>{body}<row r="{far_row}">'
        f'<c r="{far_column}{far_row}"><v>1</v></c></row></sheetData></worksheet>'
    )
    return with_member(as_workbook(data=[["x"], [1]]), "xl/worksheets/sheet1.xml", lambda _: xml)


def far_ods():
    end = "</table:table>"
    content = (make.FOLDER / "en-US.ods").read_bytes()
    return with_member(content, "content.xml", lambda xml: xml.replace(end, FAR_ODS_CELL + end))


@pytest.mark.slow
def test_the_limits_are_named_under_a_memory_cap(tmp_path):
    cells = "The limit is 10,000,000 cells"
    cases = {
        "line.csv": (b"1," * 75_000_000, "The limit is 4,000,000 bytes in a line"),
        "spaces.txt": (b"a b c\n" + b"1 2 3\n" * 20_000_000, cells),
        "corner.xlsx": (workbook(20, "XFD", 1_048_576), cells),
        "below.xlsx": (workbook(20, "CA", 1_000_000), cells),
        "long.xlsx": (workbook(80_000, "XFD", 80_001), cells),
        "far.ods": (far_ods(), cells),
        "corner.xls": ((make.FOLDER / "corner.xls").read_bytes(), cells),
        "near.xlsx": (workbook(20, "A", 21), "21 rows"),
    }
    for name, (content, _) in cases.items():
        (tmp_path / name).write_bytes(content)
    child = subprocess.run(
        [sys.executable, "-c", CAPPED_READER, *(str(tmp_path / name) for name in cases)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Each thread would set memory aside.
        check=False,
    )
    assert child.returncode == 0, child.stderr
    for answer, (_, start) in zip(child.stdout.splitlines(), cases.values(), strict=True):
        assert answer.startswith(start)
