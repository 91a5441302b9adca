"""A seeded share of the histories that `benchmarks.school_year` runs."""

from tests.school_year import SchoolYear, run_histories


def test_every_copy_agrees_with_the_model_after_a_school_year(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    assert run_histories(10, 30) >= 10


def test_two_folders_agree_on_work_that_reached_one_with_a_replaced_card(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    state = SchoolYear()
    state.open_school()
    state.new_stick()
    state.do_homework(number=1, solved=True, which=2)
    state.restore_a_backup(is_shared=True, number=0, which=1)
    state.collect_work(number=0, which=None)
    state.restore_a_backup(is_shared=True, number=5, which=1)
    state.sit_in_a_lesson(computer=0, number=2)
    state.share_a_class(hands_over=True, number=3)
    state.change_games(number=3, what="event")
    state.sit_with_a_homework_file(computer=0, number=1)
    state.beat_a_record(more=8, number=2)
    state.hand_in_work(by_post=True, number=2)
    state.do_homework(number=0, solved=True, which=4)
    state.share_a_class(hands_over=False, number=5)
    state.sit_in_a_lesson(computer=2, number=0)
    state.do_homework(number=4, solved=False, which=1)
    state.hand_in_work(by_post=False, number=3)
    state.do_homework(number=1, solved=True, which=1)
    state.set_homework(number=1)
    state.collect_work(number=1, which=None)
    state.open_an_old_homework_file(computer=1, which=0)
    state.back_up(number=4)
    state.manage_a_pupil(number=4, what="card")
    state.teardown()  # syncs everything, and asserts that every copy agrees with the model
