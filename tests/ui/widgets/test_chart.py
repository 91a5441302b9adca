"""A chart on the screen."""

from xml.etree import ElementTree

from tutor.export.chart.model import Chart, ChartSeries
from tutor.export.chart.svg import chart_svg


def test_a_click_on_the_chart_names_the_nearest_point(window, blank_screen):
    from tutor.export.chart.model import Chart, ChartSeries
    from tutor.ui.widgets.chart import LineChart

    clicked = []
    chart = LineChart(blank_screen, on_click=clicked.append)
    chart.pack(fill="x")
    chart.show(
        Chart(curves=[ChartSeries("squares", [(x, x * x) for x in range(20)])], y_range=None)
    )
    window.pump()
    chart.event_generate("<Button-1>", x=int(chart.pixel_of(7, 0)[0]), y=30)
    assert clicked == [7]


def test_screen_and_print_label_a_chart_of_one_category_alike(window):
    from tutor.ui.widgets.chart import LineChart

    chart = Chart("T", "x", "y", [ChartSeries("score", [(0, 0.6)])], categories=["0.5"])
    view = LineChart(window.app.content, height=440)
    view.pack(fill="x")
    view.show(chart)
    window.wait(lambda: len(view.find_all()) > 1)
    texts = [view.itemcget(item, "text") for item in view.find_all() if view.type(item) == "text"]
    assert "0.5" in texts
    assert texts == list(ElementTree.fromstring(chart_svg(chart)).itertext())
