"""Signing in, registering, and looking after an account."""

from tutor.ui.shell.destination import Destination

SCREENS = {
    "sign-in": Destination("account.sign_in:SignInScreen"),
    "register": Destination("account.register:RegisterScreen"),
    "recover": Destination("account.register:RecoverScreen"),
    "account": Destination("account.profile:AccountScreen"),
}
ON_ENTER = "account.sign_in:remember_name"
