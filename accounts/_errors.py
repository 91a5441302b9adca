"""Errors whose messages can be translated when they are shown."""


class AccountError(ValueError):
    """A request that was refused. The message is an English `template` filled from `details`."""

    def __init__(self, template: str, /, **details: object) -> None:
        super().__init__(template)
        self.template = template
        self.details = details

    def __str__(self) -> str:
        return self.template.format(**self.details)


class WrongPasswordError(AccountError):
    """An unknown account, or a wrong password or recovery code."""


class TooSoonError(AccountError):
    """A try during the delay that wrong passwords earned. `details["seconds"]` is what is left."""


class NotAllowedError(AccountError):
    """Something that this user's role or class does not permit."""
