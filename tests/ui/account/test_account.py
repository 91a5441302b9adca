"""Registering, signing in, and looking after an account, through the window."""

import re

import pytest

from accounts import Role, WrongPasswordError
from tutor import i18n
from tutor.data.settings import RECOVERY_CODE_CHECKED
from tutor.ui.shell.routes import (
    AccountRoute,
    ForgotPasswordRoute,
    RegisterRoute,
    SignInRoute,
    WelcomeRoute,
)


def shown_code(window):
    code = next(text for text in window.texts() if re.fullmatch(r"(\w{4}-){3}\w{4}", text))
    window.click("I have written it down")
    if window.sees("Type the code from your note"):
        submit(window, "OK", code)
    return code


def submit(window, label, *texts):
    window.fill(*texts)
    window.click(label)
    window.settle()


def test_enter_registers_after_the_role_is_chosen(window):
    window.show(RegisterRoute())
    window.fill("Teacher", "long secret", "long secret")
    window.click("I am a teacher")
    window.button("I am a teacher").focus_force()
    window.press("<Return>")
    window.settle()
    assert window.app.session.is_teacher


def test_a_child_plays_first_and_later_gets_a_code_that_works_once(window):
    window.show(SignInRoute())
    window.click("Create an account")
    submit(window, "Register", "小明", "secret", "secrte")
    assert window.sees("The two passwords are not the same.")
    submit(window, "Register", "小明", "secret", "secret")
    assert (window.route_type, window.app.session.name) == (WelcomeRoute, "小明")
    assert not window.sees("ecovery code")
    window.app.sign_out()
    submit(window, "Sign in", "小明", "secret")
    window.click("Recovery code")
    window.settle()
    code = shown_code(window)

    window.app.sign_out()
    window.fill("小明")
    window.click("Forgot password?")
    submit(window, "Set the new password", "小明", code.lower(), "new", "new")
    assert shown_code(window) != code

    window.app.sign_out(then=ForgotPasswordRoute())
    submit(window, "Set the new password", "小明", code, "other", "other")
    assert window.sees("The account name or the recovery code is wrong.")
    window.click("Back")
    submit(window, "Sign in", "小明", "new")
    assert window.app.session.name == "小明"


def test_a_computer_with_no_account_leads_with_joining_a_lesson(window):
    def first_offer():
        window.show(SignInRoute())
        window.settle()
        offers = "Join a lesson", "Create an account", "Sign in"
        return min(offers, key=lambda text: window.button(text).winfo_rooty())

    assert first_offer() == "Join a lesson"
    window.app.folder.register("Ann", "secret")
    assert first_offer() == "Sign in"


def test_a_wrong_password_is_refused_and_enter_signs_in(window):
    window.app.folder.register("Ann", "secret")
    window.show(SignInRoute())
    submit(window, "Sign in", "ann", "wrong")
    assert window.sees("The account name or the password is wrong.")
    window.fill("ann", "secret")
    window.press("<Return>")
    window.wait(lambda: window.app.signed_in)
    assert window.app.session.name == "Ann"


def test_a_user_changes_the_password_then_deletes_the_account(window):
    folder = window.app.folder
    window.enter(folder.register("Ann", "old")[0], AccountRoute())
    window.click("Change password")
    submit(window, "Change password", "wrong", "new", "new")
    assert window.sees("The password is wrong.")
    submit(window, "Change password", "old", "new", "new")
    assert folder.sign_in("Ann", "new").name == "Ann"

    window.click("New recovery code")
    submit(window, "New recovery code", "new")
    folder.recover("Ann", shown_code(window), "newer")

    window.click("Delete account")
    submit(window, "Delete account", "newer")
    assert window.app.is_on(SignInRoute)
    with pytest.raises(WrongPasswordError):
        folder.sign_in("Ann", "newer")


def test_a_second_teacher_waits_until_the_first_approves(window):
    first, _code = window.app.folder.register("First", "pw", Role.TEACHER)
    window.show(RegisterRoute())
    window.click("I am a teacher")
    submit(window, "Register", "Second", "pw", "pw")
    shown_code(window)
    assert window.sees("Another teacher must approve you")

    window.enter(first, AccountRoute())
    window.settle()
    window.click("Approve")
    window.settle()
    assert not window.sees("asks to be a teacher")
    assert window.app.folder.sign_in("Second", "pw").is_teacher


def test_a_teacher_is_given_codes_until_one_is_typed_back(window):
    window.show(RegisterRoute())
    window.click("I am a teacher")
    submit(window, "Register", "Wu", "pw", "pw")
    assert "Copy" not in window.texts()
    window.click("I have written it down")
    submit(window, "OK", "AAAA-BBBB-CCCC-DDDD")
    assert window.sees("That is not the code")
    window.dialog.destroy()
    for is_asked in (True, False):
        window.app.sign_out()
        submit(window, "Sign in", "Wu", "pw")
        assert window.sees("Write this code down") == is_asked
        if is_asked:
            code = shown_code(window)
    assert window.app.folder.recover("Wu", code, "new")[0].is_teacher


def test_a_teacher_from_before_is_offered_a_code_until_one_is_typed_back(window):
    window.app.folder.register("Wu", "pw", Role.TEACHER)
    window.show(SignInRoute())
    submit(window, "Sign in", "Wu", "pw")
    assert window.sees("get a recovery code")
    window.click("Recovery code")
    window.settle()
    shown_code(window)
    assert window.app.folder.sign_in("Wu", "pw").settings.get(RECOVERY_CODE_CHECKED)


def test_each_user_keeps_a_language(window):
    folder = window.app.folder
    window.show(SignInRoute())
    window.enter(folder.register("Ann", "pw")[0], AccountRoute())
    window.click("中文")
    assert window.sees("修改密码")
    window.click("退出登录")
    assert i18n.language() == "en"
    window.enter(folder.sign_in("Ann", "pw"), AccountRoute())
    assert i18n.language() == "zh"


def test_a_guest_is_offered_an_account(window):
    window.show(SignInRoute())
    window.click("Play as guest")
    window.click("Guest")
    window.click("Create an account")
    assert (window.route_type, window.app.signed_in) == (RegisterRoute, False)


def test_sign_in_offers_the_names_used_on_this_computer(window):
    folder = window.app.folder
    folder.register("Elsewhere", "pw")
    for name in ("小明", "Gone"):
        window.enter(session := folder.register(name, "pw")[0], AccountRoute())
        window.settle()
    session.delete_account("pw")
    window.restart()
    window.show(SignInRoute())
    window.settle()
    assert not window.sees("Elsewhere") and not window.sees("Gone")
    window.click("小明")
    window.root.focus_lastfor().insert(0, "pw")
    window.press("<Return>")
    window.settle()
    assert window.app.session.name == "小明"

    window.app.sign_out()
    window.settle()
    window.click("Forget these names")
    window.settle()
    window.app.rebuild()
    window.settle()
    assert not window.sees("小明")
