import re

import pytest

from logreg import explorers
from logreg.display.markup import html
from logreg.drawing import Plot
from logreg.explorers import Slider
from logreg.widgets.explorer import LiveExplorer
from tests.support.course import random_values, sweep

every_explorer = pytest.mark.parametrize("explorer", explorers.every(), ids=lambda e: e.name)
NOT_A_NUMBER = re.compile(r' d="[^"]*(nan|inf)|\b(nan|inf|NaN|Infinity)\b')


@every_explorer
@pytest.mark.slow
def test_no_setting_breaks_the_picture(explorer):
    for values in sweep(explorer):
        view = explorer.view(values)
        assert view["sentence"].endswith((".", "?")), values
        assert not NOT_A_NUMBER.search(view["picture"] + " " + view["sentence"]), values


@every_explorer
def test_every_control_matters(explorer):
    starts = [{}, *(random_values(explorer, seed) for seed in range(1, 6))]
    for control in explorer.controls:
        assert any(
            explorer.view(start) != explorer.view(start | {control.name: other[control.name]})
            for start in starts
            for other in starts[1:]
        ), control.name


@every_explorer
def test_drawing_is_pure_and_starts_where_it_says(explorer):
    first = explorer.view({})
    explorer.view(random_values(explorer, 0))
    assert explorer.view({}) == first
    assert explorer.values({}) == {c.name: c.value for c in explorer.controls}


@every_explorer
@pytest.mark.slow
def test_widgets_redraw_and_reset(explorer):
    live, values = LiveExplorer(explorer), random_values(explorer, 3)
    for name, value in values.items():
        live.inputs[name].value = value
    assert live.picture.view == explorer.view(values)
    live.rows[-1].children[-1].click()
    assert live.picture.view == explorer.view({})


def test_a_slider_snaps_and_clamps():
    slider = Slider("w", "w", -1, 1, 0.05, 0)
    assert [slider.clean(v) for v in (0.33, 7, -7, -0.001)] == [0.35, 1, -1, 0]
    assert repr(Slider("n", "n", 0, 100, 10, 0).clean(26.0)) == "30"


def test_marks_land_where_their_values_say():
    plot = Plot("title", (0, 10), (0, 1), height=266)
    plot.line([0, 5, 10], [0, 0.25, 1])
    assert "M0.0 200.0 140.0 150.0 280.0 0.0" in html(plot.element())


def test_a_dot_on_the_edge_is_whole_and_one_beyond_it_is_clipped():
    plot = Plot("title", (0, 10), (0, 1), height=266)
    plot.dots([0, 5, 12], [0, 0.5, 0.5])
    (unclipped,) = plot.copy().element().findall("svg/path")
    assert re.findall(r"M(\S+) ", unclipped.get("d")) == ["0.0"]


def test_text_stays_text_and_nan_stays_visible_to_the_sweep():
    plot = Plot("<script>", (0, 1), (0, 1))
    plot.dots(float("nan"), 0)
    assert "<script>" not in html(plot.element())
    assert NOT_A_NUMBER.search(html(plot.element()))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="shift-and-stretch"):
        explorers.find("shift")
