"""Other ways of being told to stop, taken as Ctrl-C."""

import signal
from types import FrameType


def stop_when_terminated() -> None:
    """Not for a window, which takes the signal as its close button."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def stop_when_the_terminal_closes() -> None:
    """Unless the command was started with nohup."""

    def once(number: int, frame: FrameType | None) -> None:
        signal.signal(number, signal.SIG_IGN)  # the terminal and the shell each send one
        raise KeyboardInterrupt

    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, once)
