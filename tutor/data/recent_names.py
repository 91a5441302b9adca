"""The names that were last used on this computer. The guest's settings are this computer's own."""

from contextlib import suppress

from accounts import Account
from gomoku import ExplainedError
from tutor.data.folder import DataFolder
from tutor.data.settings import RECENT_ACCOUNTS

MOST = 6


def remember(folder: DataFolder, account_id: str) -> None:
    settings = folder.guest().settings
    others = (each for each in settings.get(RECENT_ACCOUNTS) if each != account_id)
    settings.set(RECENT_ACCOUNTS, [account_id, *others][:MOST])


def recent_accounts(folder: DataFolder) -> list[Account]:
    """The latest first. One that was deleted is left out."""
    accounts = []
    for account_id in folder.guest().settings.get(RECENT_ACCOUNTS):
        with suppress(ExplainedError):
            accounts.append(folder.directory.get(account_id))
    return accounts


def has_accounts(folder: DataFolder) -> bool:
    return bool(folder.directory.accounts())
