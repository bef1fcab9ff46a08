"""The one error that a user can cause and mend."""

import errno
from typing import Any

from nmt.locale import Message

_CAUSES = {
    errno.ENOSPC: Message("No space left on device"),
    errno.EACCES: Message("Permission denied"),
    errno.ENOENT: Message("No such file or directory"),
}


class NmtError(Exception):
    """Bad input, a missing model or the like. The message is one line that names the cause.

    Its text is a `Message`'s id, and the keywords fill its blanks. `str(error)` is English.
    """

    def __init__(self, *args: Any, **arguments: Any) -> None:
        if args and type(args[0]) is str:
            args = (Message(args[0], **arguments), *args[1:])
        super().__init__(*args)


def cause(error: OSError) -> str:
    """What the system said."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def message_of(error: Exception) -> str:
    """One line, as a `Message` where it can be translated."""
    if isinstance(error, OSError):
        path = error.filename
        return Message("{cause}: {path}", cause=cause(error), path=path) if path else cause(error)
    return error.args[0] if isinstance(error, NmtError) and error.args else str(error)
