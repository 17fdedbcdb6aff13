"""What the library raises, and how it warns."""

import os
import sys
import warnings


class Error(Exception):
    """Bad input. The message names the file or the field, and then the cause."""


class UsageError(Error):
    """An option or a call that makes no sense."""


class DeviceError(Error):
    """There is no device to draw with, or it was lost."""


class RenderWarning(UserWarning):
    """The work went on, but perhaps not as it was meant to."""


def error_of(kind: int, message: bytes) -> Error:
    """Give the exception for one of the command line's exit statuses."""
    return {2: UsageError, 3: DeviceError}.get(kind, Error)(os.fsdecode(message))


def warn(message: str | bytes) -> None:
    """Warn at the first line on the stack that is not the package's own."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(os.fsdecode(message), RenderWarning, stacklevel=level)
