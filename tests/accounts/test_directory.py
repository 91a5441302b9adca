import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import (
    AccountDirectory,
    AccountError,
    NotAllowedError,
    Role,
    SignInDelayError,
    WrongPasswordError,
    _passwords,
    _sign_in_delays,
    name_key,
    usernames_for,
)
from storage import FolderGoneError, Store, _file_format

REAL_COST = _passwords.COST


@pytest.fixture
def directory(tmp_path):
    return AccountDirectory(Store(tmp_path))


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 1e9

        def time(self):
            return self.now

    monkeypatch.setattr(_sign_in_delays, "time", Clock())
    return _sign_in_delays.time


def test_a_password_is_stored_only_as_bcrypt_at_cost_12(directory, tmp_path, monkeypatch):
    monkeypatch.setattr(_passwords, "COST", REAL_COST)
    account, code = directory.register("ann", "correct horse")
    assert account.password_hash.startswith("$2b$12$")
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*.pkl"))
    assert b"ann" in stored
    assert b"correct horse" not in stored
    assert code.encode() not in stored


@given(st.text(min_size=1, max_size=1024))
def test_any_password_works(password):
    hashed = _passwords.hash_password(password)
    assert _passwords.password_matches(password, hashed)
    assert not _passwords.password_matches(password + "x", hashed)


@pytest.mark.parametrize(
    ("password", "other"),
    [("ab", "ab\0ab"), ("棋" * 1024, "棋" * 1023 + "盘"), ("\ud800", "?")],
    ids=["zero byte", "long", "half a character"],
)
def test_passwords_that_bare_bcrypt_confuses(directory, password, other):
    directory.register("ann", password)
    assert directory.sign_in("ann", password).username == "ann"
    with pytest.raises(WrongPasswordError):
        directory.sign_in("ann", other)


@pytest.mark.parametrize(
    ("name", "password"), [("ann", ""), ("ann", "x" * 1025), (" \u200b", "x"), ("n" * 65, "x")]
)
def test_empty_and_oversized_input_is_refused(directory, name, password):
    with pytest.raises(AccountError):
        directory.register(name, password)
    assert directory.accounts() == []


@pytest.mark.parametrize("twin", ["ANN", "Ａｎｎ", " ann ", "a\u200bnn"])
def test_names_are_unique_regardless_of_case_and_width(directory, twin):
    account, _code = directory.register("Ann", "123")
    with pytest.raises(AccountError, match="taken"):
        directory.register(twin, "x")
    assert directory.sign_in(twin, "１２３").id == account.id


@given(st.lists(st.sampled_from(["王伟", "王 伟", "王伟2", "Ann", "ann", "n" * 64])))
def test_usernames_are_always_distinct(names):
    usernames = usernames_for(names, taken=["ANN"])
    assert len({name_key(name) for name in [*usernames, "ann"]}) == len(names) + 1
    assert all(len(name) <= 64 for name in usernames)


def test_the_delay_grows_to_a_cap_and_outlasts_a_restart(directory, tmp_path, clock):
    directory.register("ann", "right")
    delays = []
    for attempt in range(10):
        with pytest.raises(WrongPasswordError):
            directory.sign_in("ann", "wrong")
        if attempt >= 2:
            with pytest.raises(SignInDelayError) as refusal:
                AccountDirectory(Store(tmp_path)).sign_in("ann", "right")
            delays.append(refusal.value.details["seconds"])
            clock.now += delays[-1]
    assert delays == [1, 2, 4, 8, 16, 30, 30, 30]
    assert directory.sign_in("ann", "right").username == "ann"


def test_a_computer_with_a_fast_clock_locks_nobody_out(directory, clock):
    directory.register("ann", "right")
    for _attempt in range(3):
        with pytest.raises(WrongPasswordError):
            directory.sign_in("ann", "wrong")
    clock.now -= 600
    assert directory.sign_in("ann", "right").username == "ann"


def test_a_recovery_code_works_once(directory):
    _account, code = directory.register("ann", "old")
    with pytest.raises(AccountError):
        directory.recover("ann", code, "")
    _account, next_code = directory.recover("ann", code.lower().replace("-", " "), "new")
    with pytest.raises(WrongPasswordError):
        directory.recover("ann", code, "again")
    with pytest.raises(WrongPasswordError):
        directory.sign_in("ann", "old")
    directory.sign_in("ann", "new")
    directory.recover("ann", next_code, "newer")


def test_changing_a_password_takes_the_old_one(directory):
    account, _code = directory.register("ann", "old")
    with pytest.raises(WrongPasswordError):
        directory.change_password(account.id, "guess", "new")
    directory.change_password(account.id, "old", "new")
    assert directory.sign_in("ann", "new").id == account.id


def test_only_the_first_teacher_registers_freely(directory):
    first, second, third = (directory.register(name, "x", Role.TEACHER)[0] for name in "abc")
    assert [first.is_teacher, second.is_teacher] == [True, False]
    with pytest.raises(NotAllowedError):
        directory.decide(second.id, second.id, approved=True)
    assert directory.pending_teachers(first.id) == [second, third]
    assert directory.decide(first.id, second.id, approved=True).is_teacher
    assert directory.decide(first.id, third.id, approved=False).role is Role.STUDENT


def test_a_waiting_teacher_is_not_stranded_when_the_last_one_leaves(directory):
    first, _second = (directory.register(name, "x", Role.TEACHER)[0] for name in "ab")
    directory.delete(first.id, "x")
    assert directory.sign_in("b", "x").is_teacher


def test_a_teacher_saved_by_a_newer_version_still_counts(directory, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(_file_format, "FORMAT_VERSION", 2)
        directory.register("a", "x", Role.TEACHER)
    assert directory.register("b", "x", Role.TEACHER)[0].awaits_approval


def test_an_account_survives_a_damaged_file(directory):
    account, _code = directory.register("ann", "x")
    space = directory.space(account.id)
    (space.path / "account.pkl").write_bytes(b"rubbish")
    assert directory.sign_in("ann", "x") == account
    assert len(space.problems) == 1


def test_deleting_an_account_erases_its_data_for_good(directory, tmp_path):
    account, _code = directory.register("ann", "x")
    games = directory.space(account.id).at("games")
    games.write("one", [1])
    with pytest.raises(WrongPasswordError):
        directory.delete(account.id, "guess")
    directory.delete(account.id, "x")
    with pytest.raises(FolderGoneError):
        games.write("two", [2])
    assert list((tmp_path / "users").iterdir()) == []


@pytest.mark.parametrize(
    "weak", ["1", "seven77", "12345678", "88888888", "Password", "Ms Zhang Li"]
)
def test_a_teachers_new_password_must_be_strong_but_an_old_one_works(directory, monkeypatch, weak):
    account, code = directory.register("mszhangli", "1", Role.TEACHER)
    monkeypatch.setattr("accounts._passwords.MIN_TEACHER_PASSWORD_LENGTH", 8)
    for attempt in (
        lambda: directory.register("ms zhang li", weak, Role.TEACHER),
        lambda: directory.change_password(account.id, "1", weak),
        lambda: directory.recover("mszhangli", code, weak),
    ):
        with pytest.raises(AccountError, match="at least 8"):
            attempt()
    assert directory.sign_in("mszhangli", "1").is_teacher
    directory.register("a child", weak)
    directory.recover("mszhangli", code, "五子棋 is fun")
