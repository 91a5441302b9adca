"""What the tests of lessons, puzzles and drills share."""


def open_screen(window, route):
    window.as_guest(route)
    window.settle()
    return window.screen


def solve(window):
    window.settle()
    view = window.screen.view
    while view.practice and not view.practice.is_over:
        view.step(len(view.practice.moves))
        window.play(view.practice.question.answers[0])
        window.settle()
