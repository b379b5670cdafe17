class StoreError(Exception):
    """The database cannot be opened, read or written. The text holds no password."""


class Locked(StoreError):
    """Another writer kept the lock for longer than a request waits."""
