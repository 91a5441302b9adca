"""What can go wrong between two copies."""

from accounts import AccountError


class SyncError(AccountError):
    """A bundle or a message that is refused."""
