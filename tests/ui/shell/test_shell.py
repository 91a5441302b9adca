"""Jobs, locks and signing out."""

from tutor.ui.shell.routes import HomeRoute, LabRoute, RecordsRoute, StudyRoute


def count_up(context, steps):
    for step in range(steps):
        context.report(step)
    return steps


def test_work_reports_progress_and_its_answer(window, blank_screen):
    heard = []
    blank_screen.run_job(
        lambda context: count_up(context, 2), heard.append, on_progress=heard.append
    )
    window.settle()
    blank_screen.submit(
        "tests.ui.shell.test_shell:count_up", 2, on_done=heard.append, on_progress=heard.append
    )
    window.settle()
    assert heard == [0, 1, 2, 0, 1, 2]


def test_a_lock_closes_a_screen_until_the_session_ends(window):
    window.as_guest(LabRoute())
    window.app.state.screen_locks.append(lambda route: "Not now." if route.gives_help else "")
    window.app.show(StudyRoute())
    assert window.app.is_on(LabRoute) and window.sees("Not now.")
    window.app.rebuild()
    assert window.app.is_on(HomeRoute)
    window.as_guest(StudyRoute())
    assert window.app.is_on(StudyRoute)


def test_a_feature_is_heard_before_signing_out(window):
    window.as_guest(RecordsRoute())
    held = []
    window.app.state.before_sign_out.append(held.append)
    window.app.sign_out()
    assert window.app.signed_in
    held.pop()()
    assert not window.app.signed_in
