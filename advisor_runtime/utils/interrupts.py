"""Ending a program on Ctrl-C with exit code 130 and no traceback, from its first import on."""

import os
import signal
import sys

_started = False


def starting() -> None:
    """Exit at once on Ctrl-C. An import could swallow an exception, and nothing needs tidying."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, _interrupt)


def started() -> None:
    """Raise KeyboardInterrupt from now on, so that a command can tidy up."""
    # A second call of `signal.signal` would displace the handler that polars adds on import.
    global _started
    _started = True


def _interrupt(*_: object) -> None:
    if not _started:
        _leave()
    # A late import may turn the interrupt into an error of its own, which no command expects.
    sys.excepthook = sys.unraisablehook = _leave
    raise KeyboardInterrupt


def _leave(*_: object) -> None:
    os._exit(130)
