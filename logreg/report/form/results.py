"""The part of the upload card that shows a report, and the predictions for a second file."""

from xml.etree.ElementTree import Element

import numpy as np

from logreg.display.markup import bullets, tag
from logreg.report import view
from logreg.report.analysis.predictions import Predictions
from logreg.report.form.card import file_step
from logreg.report.form.fields import buttons, part, step
from logreg.report.result import Report

PREVIEW_ROWS = 5


def report_for(report: Report) -> list[Element]:
    """The report with a slider for its threshold, its downloads, and a place for a second file."""
    findings, threshold = report.show().findings, report.threshold
    slider = tag(
        "label",
        "threshold t",
        tag("input", type="range", name="threshold", min=0, max=1, step=0.01, value=threshold),
        tag("span", f"{threshold:.2f}", aria_hidden="true"),
        class_="lr-threshold",
    )
    sentence = tag("p", data_part="sentence", class_="lr-sentence", aria_live="polite")

    def section(name: str) -> Element:
        if name == "pictures":
            return view.section(name, step("threshold", slider, part("panels"), sentence))
        return view.section(name, *view.contents(findings, name))

    *results, code = map(section, view.PARTS)
    top = tag("h3", view.headline(findings), tabindex=-1, data_focus=True)
    downloads = buttons(
        tag("button", "Download the report", value="report"),
        tag("button", "Download the odds ratios", value="odds"),
    )
    new_rows = tag(
        "div",
        tag("h3", "Predict new rows"),
        file_step("predict", "A second file, with the same feature columns"),
        part("predictions"),
    )
    return [top, *results, step("save", downloads), new_rows, code]


def preview_of(made: Predictions) -> Element:
    """The first predictions, the first rows that have none, and a button to save them all."""
    failed = np.flatnonzero(np.isnan(made.probabilities))[:PREVIEW_ROWS].tolist()
    shown = sorted({*range(min(len(made), PREVIEW_ROWS)), *failed})
    return step(
        "download",
        bullets(made.table.notes) if made.table.notes else None,
        tag("p", f"{made.summary} The threshold is {made.threshold:.2f}."),
        tag("p", "The download has every row. Here are some:"),
        bullets(made.describe(at) for at in shown),
        buttons(tag("button", "Download the predictions", class_="lr-main")),
    )
