"""Read a table as people save it, and interpret it once.

`read` runs the steps in order. `files`, `sheets` and `frames` give cells. `header` and `totals` find
the rows of data among them, both by `likeness`; `totals` also asks `summaries` and `subtotals`.
`evidence` decides what each column means, which is one value, a `Meaning`. `columns` reads cells by
a meaning, and `second` reads another table by the first one's.
"""

from logreg.report.reading.columns import Column
from logreg.report.reading.meaning import Meaning
from logreg.report.reading.read import SAMPLES, as_table, read_table, sample_path
from logreg.report.reading.table import Table

__all__ = ["SAMPLES", "Column", "Meaning", "Table", "as_table", "read_table", "sample_path"]
