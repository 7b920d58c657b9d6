"""The upload card's Python side, and the notebook's thread. tests/browser drives the card itself."""

import re
from html import unescape
from pathlib import Path
from queue import Queue
from threading import Event

import pytest

from logreg.report.form.choices import KINDS, file_settings
from logreg.report.form.session import Session
from logreg.report.reading import SAMPLES
from logreg.widgets.upload import Uploader, locate
from tests.support.own_data import as_csv, customers, rows_of

DATA = {"id": range(200)} | customers()
CONTENT = as_csv(rows_of(DATA), ";").encode()
FILE = {"name": "a.csv"}
ANALYZE = {"choices": {}, "threshold": 0.5}


@pytest.fixture
def ask():
    session = Session(locate)

    def ask(action, content=b"", **values):
        if action == "open":
            values = {"file": FILE, "choices": {}} | values
        return session.respond(action, values, content, len)

    return ask


def ticked(reply):
    return re.findall(r'name="features" value="([^"]*)"[^>]* checked', reply["parts"]["choices"])


def code_in(reply):
    return unescape(re.sub("</?pre>", "", reply["parts"]["code"]))


def test_the_suggestions_are_the_reports_defaults(ask):
    reply = ask("open", CONTENT, file=FILE | {"header": "", "gaps": ""})
    assert 'value="left" selected' in reply["parts"]["choices"]
    assert ticked(reply) == ["age", "income", "plan"] and "identifier" in reply["parts"]["choices"]
    assert "features=" not in code_in(ask("analyze", **ANALYZE))
    assert ticked(ask("choose", choices={"label": "plan"})) == ["age", "income", "left"]
    assert "does not name classes" in ask("choose", choices={"label": "income"})["problem"]


def test_a_choice_outlasts_a_new_class_and_a_new_reading(ask):
    choices = {"features": {"income": False, "gone": True}, "positive": "no"}
    ask("open", CONTENT)
    assert ticked(ask("choose", choices=choices)) == ["age", "plan"]
    again = ask("open", file=FILE | {"gaps": "18"}, choices=choices, kept=True)
    assert ticked(again) == ["age", "plan"] and 'value="no" selected' in again["parts"]["choices"]


def test_the_code_on_the_card_reproduces_the_report_and_the_downloads(ask, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choices = {
        "positive": "no",
        "features": {"income": False},
        "unknown": {"age": "20"},
        "missing": "drop",
        "reference": {"plan": "gold"},
        "curves": {"age": True, "income": True},
        "interactions": {"0a": "age", "0b": "plan"},
    }
    ask("open", CONTENT, file={"name": "Ann's.csv", "gaps": "18; 19", "skip": "2, 3"})
    ask("analyze", choices=choices, threshold=0.5)
    ask("predict", CONTENT, file={"name": "new.csv", "decimal": ","}, threshold=0.5)
    reply = ask("threshold", threshold=0.7)
    exec(code_in(reply), names := {})
    report = names["my_report"]
    assert not {"table", "report", "new"} & names.keys()
    assert report.rows_used == sum(age > 20 for age in DATA["age"][2:])
    assert report.settings["curves"] == ["age"] and report.settings["reference"] == {"plan": "gold"}
    assert reply["parts"]["scores"] in report._repr_html_()
    saved = ask("download", threshold=0.7)["save"]["text"]
    assert (tmp_path / "predictions.csv").read_bytes() == saved.encode()
    assert ask("save", what="report", threshold=0.7)["save"]["text"] == report.html_text()
    assert ask("save", what="odds", threshold=0.7)["save"]["text"] == report.odds_csv_text()


def test_the_code_names_a_file_beside_the_notebook_only_if_it_is_the_same(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_bytes(CONTENT)
    assert locate("a.csv", CONTENT) == "a.csv"
    assert Path(locate("a.csv", b"other")).read_bytes() == b"other"
    assert (tmp_path / "a.csv").read_bytes() == CONTENT


def test_a_table_of_counts_is_asked_about(ask):
    rows = [
        f"{dose},{n},{cured}"
        for dose in range(1, 7)
        for cured, n in enumerate([70 - 9 * dose, 9 * dose])
    ]
    reply = ask("open", "\n".join(["dose,count,cured", *rows]).encode())
    assert "Does “count” say how many" in reply["parts"]["choices"]
    assert "answer the question" in ask("analyze", **ANALYZE)["problem"]
    for answer, rows in {"column count": "420 rows", "no": "12 rows"}.items():
        assert rows in ask("analyze", choices={"counts": answer}, threshold=0.5)["parts"]["report"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_sample_opens_with_its_label(ask, sample):
    reply = ask("open", file={"sample": sample, "name": ""})
    assert f'value="{SAMPLES[sample]}" selected' in reply["parts"]["choices"]
    assert ticked(reply) and "problem" not in reply


def test_problems_come_back_as_text(ask):
    assert ask("open", b"") == {"problem": "The file is empty."}
    assert "number of a row" in ask("open", CONTENT, file=FILE | {"header": "top"})["problem"]
    assert "decimal=" in ask("open", b"x;y\n1,234;a\n2,345;b\n")["problem"]
    ask("open", CONTENT)
    assert (
        "two columns"
        in ask("analyze", choices={"interactions": {"0a": "age"}}, threshold=0.5)["problem"]
    )


def test_a_notebook_job_reports_progress_and_can_be_cancelled():
    widget, sent, go_on = Uploader(), Queue(), Event()

    def send(message):
        sent.put(message)
        if "fold 2" in message.get("progress", ""):
            go_on.wait(30)

    def until(wanted):
        messages = [sent.get(timeout=30)]
        while wanted not in str(messages[-1]):
            messages.append(sent.get(timeout=30))
        return messages

    widget.send = send
    for at in (0, 2000):
        widget._receive(
            widget, {"chunk": at}, [memoryview(CONTENT[at : at + 2000 if not at else None])]
        )
    widget._receive(
        widget, {"id": 1, "action": "open", "values": {"file": FILE, "choices": {}}}, []
    )
    until("Read 200 rows")
    widget._receive(widget, {"id": 2, "action": "analyze", "values": ANALYZE}, [])
    until("fold 2 of 5")
    widget._receive(widget, {"cancel": True}, [])
    go_on.set()
    widget._receive(widget, {"id": 3, "action": "analyze", "values": ANALYZE}, [])
    assert {message["id"] for message in until("The report is ready")} == {3}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("column", DATA)
def test_any_column_can_be_given_any_kind(ask, column, kind):
    ask("open", CONTENT)
    reply = ask("analyze", choices={"kind": {column: kind}}, threshold=0.5)
    assert "unexpected" not in reply.get("problem", "")
    assert column == "left" or "report" in reply["parts"]


@pytest.mark.parametrize(
    "name, typed, expected",
    [
        ("gaps", "[-999]", ["-999"]),
        ("gaps", "-999, -1", ["-999", "-1"]),
        ("gaps", "-9,9; no, thanks", ["-9,9", "no, thanks"]),
        ("gaps", "[blank]", ["[blank]"]),
        ("not_gaps", "['NA']", ["NA"]),
        ("skip", "[3, 14]", [3, 14]),
        ("sheet", "'2023'", "2023"),
        ("sheet", "Ann's", "Ann's"),
    ],
)
def test_a_setting_can_be_typed_as_the_messages_write_it(name, typed, expected):
    assert file_settings({name: typed}) == {name: expected}
