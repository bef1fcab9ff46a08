"""The one error that a user can cause and mend."""


class NmtError(Exception):
    """Bad input, a missing model or the like. The message is one line that names the cause."""
