from xml.etree import ElementTree

import pytest

from tutor.export.chart.model import Chart, ChartSeries
from tutor.export.chart.svg import chart_svg


def words(chart):
    return list(ElementTree.fromstring(chart_svg(chart)).itertext())


def test_of_two_labels_in_one_place_the_later_is_shown():
    curve = ChartSeries("", [(1, 0.5), (999, 0.5), (1000, 0.5)], labels={0: "a1", 1: "b2", 2: "c3"})
    assert {"a1", "b2", "c3"} & set(words(Chart(curves=[curve]))) == {"a1", "c3"}


@pytest.mark.parametrize("points", [[], [(0, 0)], [(0, 0.5), (0, 0.5)]])
@pytest.mark.parametrize("axes", [{}, {"log_x": True}, {"log_y": True}, {"y_range": None}])
def test_a_chart_of_next_to_nothing_is_drawn(points, axes):
    assert "<T>" in words(Chart("<T>\x01", curves=[ChartSeries("", points, filled=True)], **axes))
