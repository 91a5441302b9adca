"""A route names its screen, so that it is imported late. This is the link that mypy cannot see."""

import inspect
from dataclasses import fields

import pytest

from tutor.ui.shell.navigation import load
from tutor.ui.shell.routes import ROUTES


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_a_screen_takes_the_route_that_names_it(route):
    _app, *others = inspect.signature(load(route.screen)).parameters.values()
    if fields(route):
        assert [each.annotation in (route, route.__name__) for each in others] == [True]
    else:
        assert all(each.default is None for each in others)


def test_the_screens_that_would_find_a_move_say_so():
    helping = {name for name, route in ROUTES.items() if route.gives_help}
    assert helping == {"study", "editor", "explorer", "projector", "review", "lab", "opening"}
