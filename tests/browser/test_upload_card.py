"""The upload card, on the website and in JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

import logreg
from logreg.display.markup import html
from logreg.display.styles import asset
from logreg.report.form import card as form
from tests.support import jupyterlab
from tests.support.own_data import as_csv, as_workbook, customers, read, rows_of
from website import node

DATA = customers()
CSV = as_csv(rows_of(DATA)).encode()


@pytest.fixture(scope="module")
def long_file():
    """More than Jupyter takes in one message."""
    header, _, body = CSV.partition(b"\n")
    return header + b"\n" + body * 2500


def open_card(page):
    page.goto("11-your-own-data.html")
    return page.locator("[data-upload]:not([data-state=static])")


def choose(card, content, name="mine.csv", field="Your file"):
    card.get_by_label(field).set_input_files({"name": name, "mimeType": "", "buffer": content})


def make_report(card):
    card.get_by_role("button", name="Make the report").click()
    expect(card.get_by_text("The report is ready")).to_be_visible()


def assert_shows(card, report):
    for part in ("cautions", "scores", "odds", "steps"):
        native = report.show(part).element().find(".//*[@data-part]")
        expect(card.locator(f"[data-part={part}]")).to_have_text("".join(native.itertext()))


def download(page, card, what="the predictions"):
    with page.expect_download() as saved:
        card.get_by_role("button", name=f"Download {what}").click()
    return saved.value.path().read_bytes()


def test_a_workbook_gives_the_native_report_and_nothing_is_sent(page):
    requests = []
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    card = open_card(page)
    expect(page.locator("[data-explorer]")).to_have_attribute("data-state", "live")
    assert not any("/tables-" in url for _, url in requests)
    loaded = len(requests)

    content = as_workbook(notes=[["About"]], data=[["Customers"], [], *rows_of(DATA)])
    choose(card, content, "mine.xlsx")
    make_report(card)
    report = logreg.analyze(read(content), "left")
    assert_shows(card, report)

    new = as_csv(rows_of({"plan": ["gold", "=1+1"], "income": ["5,5 €"] * 2, "age": [40, 50]}), ";")
    choose(card, new.encode("cp1252"), field="A second file")
    expect(card).to_contain_text("Predicted 1 of 2 rows")
    card.get_by_label("threshold t").fill("0.2")
    expect(card.locator("[data-part=code]")).to_contain_text("threshold=0.2")
    assert_shows(card, report.at(0.2))
    assert download(page, card) == report.at(0.2).predict(read(new)).csv_text().encode()
    assert download(page, card, "the odds ratios") == report.odds_csv_text().encode()
    assert b"threshold=0.2" in download(page, card, "the report")
    assert {method for method, _ in requests} == {"GET"}
    assert all("/_static/" in url or url.startswith("blob:") for _, url in requests[loaded:])

    card.get_by_label("income", exact=True).uncheck()
    expect(card.locator("[data-part=report]")).to_be_empty()


@pytest.mark.firefox_too
def test_the_form_keeps_the_readers_choices(page):
    card = open_card(page)
    content = as_csv(rows_of(DATA | {"age": [-999, *DATA["age"][1:]]})).encode()
    choose(card, content)
    card.get_by_label("income", exact=True).uncheck()
    make_report(card)
    card.get_by_label("threshold t").fill("0.3")
    card.get_by_label("Positive class").select_option("no")
    card.get_by_text("More settings").click()
    card.get_by_label("reference for plan").select_option("gold")
    card.get_by_label("curve in age").check()
    make_report(card)

    # A setting that is typed takes effect, with no need to press its own button.
    card.get_by_text("File settings").first.click()
    card.locator("[name=gaps]").first.fill("-999")
    expect(card.locator("[data-part=report]")).to_be_empty()
    make_report(card)
    expect(card.get_by_label("income", exact=True)).not_to_be_checked()
    expect(card.get_by_label("threshold t")).to_have_value("0.3")
    settings = {"positive": "no", "features": ["age", "plan"], "threshold": 0.3}
    settings |= {"reference": {"plan": "gold"}, "curves": ["age"]}
    report = logreg.analyze(read(content, gaps=-999), "left", **settings)
    assert_shows(card, report)

    card.get_by_text("See or change how").click()
    card.get_by_label("Column to change").select_option("income")
    expect(card.locator(".lr-meaning")).to_contain_text(str(DATA["income"][0]))
    card.get_by_label("What it holds").select_option("dates")
    expect(card.get_by_label("income", exact=True)).to_be_disabled()

    choose(card, CSV, "another.csv")
    expect(card.get_by_label("income", exact=True)).to_be_checked()
    expect(card.locator("[name=gaps]")).to_have_value("")


def test_cancel_takes_back_a_new_label(page):
    card = open_card(page)
    choose(card, CSV)
    card.get_by_label("income", exact=True).uncheck()
    card.evaluate(
        """card => {
            const label = card.querySelector("[name=label]");
            label.value = "plan";
            label.dispatchEvent(new Event("change", { bubbles: true }));
            card.querySelector("[data-step=analyze] [data-action=cancel]").click();
        }"""
    )
    expect(card.locator("[name=label]")).to_have_value("left")
    make_report(card)
    assert_shows(card, logreg.analyze(read(CSV), "left", features=["age", "plan"]))


def test_by_keyboard_alone(page):
    card = open_card(page)
    card.get_by_label("Or a sample").press("ArrowDown")
    expect(card.get_by_role("status").first).to_contain_text("Read 344 rows")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Make the report":
            break
    page.keyboard.press("Enter")
    expect(card.get_by_role("heading", name="Predicting sex")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(card.locator("[aria-live=polite]")).to_contain_text("At a threshold of 0.49")
    expect(card.get_by_label("threshold t")).to_be_focused()


def test_a_problem_names_the_setting_that_solves_it(page):
    card = open_card(page)
    choose(card, as_csv(rows_of(DATA | {"income": [f"1,{x}5" for x in DATA["age"]]}), ";").encode())
    expect(card.get_by_role("alert").first).to_contain_text('decimal=","')
    card.get_by_label("decimal:").select_option(",")
    card.get_by_role("button", name="Read the file again").click()
    expect(card.get_by_role("alert").first).to_be_empty()
    make_report(card)
    expect(card.locator("[data-part=code]")).to_contain_text("decimal=','")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_odd_names_stay_text_on_an_accessible_phone_page(new_page, theme):
    page = new_page(viewport={"width": 360, "height": 700}, color_scheme=theme)
    card, name = open_card(page), "<img src=x>" + "long" * 20
    labels = [f"<b>{label}</b>" for label in DATA["left"]]
    content = as_csv(rows_of(DATA | {name: [x % 5 for x in DATA["age"]], "left": labels})).encode()
    choose(card, content, "<i>.csv")
    make_report(card)
    choose(card, content, field="A second file")
    expect(card).to_contain_text("Predicted 200 of 200")
    card.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
    expect(card.locator("[data-part=odds]")).to_contain_text(name)
    expect(card.locator("img, b, i")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
    page.add_script_tag(path=node.MODULES / "axe-core" / "axe.min.js")
    violations = page.evaluate("axe.run('.lr-report')")["violations"]
    assert not [(rule["id"], rule["nodes"][0]["html"]) for rule in violations]


def cancel_a_second_file(page, card, long_file):
    """The report outlives the cancelled job."""
    choose(card, CSV)
    make_report(card)
    choose(card, long_file, field="A second file")
    expect(card.locator("[data-step=predict] [role=status]")).to_contain_text("Reading")
    card.get_by_role("button", name="Cancel").click()
    expect(card).to_contain_text("Cancelled.")
    choose(card, CSV, field="A second file")
    expect(card).to_contain_text("Predicted 200 of 200")
    report = logreg.analyze(read(CSV), "left")
    assert_shows(card, report)
    assert download(page, card) == report.predict(read(CSV)).csv_text().encode()


def test_a_new_report_predicts_the_second_file_again(page):
    card = open_card(page)
    choose(card, CSV)
    make_report(card)
    choose(card, CSV, "new.csv", field="A second file")
    expect(card).to_contain_text("Predicted 200 of 200")
    card.locator("[name=features][value=income]").uncheck()
    make_report(card)
    expect(card).to_contain_text("The predictions for “new.csv” are ready")
    report = logreg.analyze(read(CSV), "left", features=["age", "plan"])
    assert download(page, card) == report.predict(read(CSV)).csv_text().encode()
    choose(card, CSV, "another.csv")
    make_report(card)
    expect(card.locator("[data-part=predictions]")).to_be_empty()


def test_progress_and_cancel(page, long_file):
    cancel_a_second_file(page, open_card(page), long_file)


def test_python_that_cannot_start_is_explained_and_can_be_tried_again(new_page):
    page = new_page(faults=True)
    page.context.route("**/tables-*", lambda route: route.abort())
    card = open_card(page)
    choose(card, CSV)
    expect(card.get_by_role("alert").first).to_contain_text("Python could not start")
    page.context.unroute("**/tables-*")
    card.get_by_role("button", name="Try again").click()
    expect(card).to_contain_text("Read 200 rows")


def test_in_jupyterlab_and_after_a_reload(browser, tmp_path, long_file):
    cell = nbformat.v4.new_code_cell("from logreg.widgets import upload\nupload()")
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    with jupyterlab.serving(tmp_path) as address, browser.new_page() as page:
        jupyterlab.open_notebook(page, address.format("mine.ipynb"))
        jupyterlab.run_all(page)
        card = page.locator("[data-upload]")
        cancel_a_second_file(page, card, long_file * 2)
        card.get_by_label("threshold t").press("ArrowRight")
        expect(card).to_contain_text("At a threshold of 0.51 the model finds")

        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        jupyterlab.open_notebook(page, address.format("mine.ipynb"))
        expect(card).to_contain_text("At a threshold of 0.51 the model finds")
        expect(card).to_contain_text("Predicted 200 of 200")
        card.get_by_label("income", exact=True).uncheck()
        card.get_by_text("File settings").click()
        card.get_by_role("button", name="Read the file again").click()
        make_report(card)
        expect(card.locator("[data-part=code]")).to_contain_text("features=['age', 'plan']")


def test_a_form_that_is_drawn_before_it_is_on_the_page_asks_for_its_report_back(page):
    """JupyterLab may draw a widget first, and put it in its cell afterwards."""
    first_request = """async ([script, markup]) => {
      const { attachUpload } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
      const holder = Object.assign(document.createElement("div"), { innerHTML: markup });
      const asked = [];
      const call = async (action) => asked.push(action);
      attachUpload(holder.firstChild, { call, remembered: { open: { name: "mine.csv" } } });
      return asked;
    }"""
    assert page.evaluate(first_request, [asset("upload.js"), html(form.card(""))]) == ["restore"]


def test_an_edited_file_is_never_read_as_it_was(page, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(CSV)
    card = open_card(page)
    card.get_by_label("Your file").set_input_files(path)
    card.get_by_role("checkbox", name="income").uncheck()
    path.write_bytes(b"\n".join(CSV.splitlines()[:151]))
    card.get_by_text("File settings").click()
    card.get_by_role("button", name="Read the file again").click()
    expect(card).to_contain_text("changed or moved since you chose it")

    card.get_by_label("Your file").set_input_files([])
    card.get_by_label("Your file").set_input_files(path)
    expect(card).to_contain_text("Read 150 rows")
    expect(card.get_by_role("checkbox", name="income")).not_to_be_checked()
