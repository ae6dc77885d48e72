"""Other ways of being told to stop, taken as Ctrl-C."""

import signal
from types import FrameType


def as_ctrl_c(number: int, frame: FrameType | None) -> None:
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def stop_when_the_terminal_closes() -> None:
    """Unless the command was started with nohup."""

    def once(number: int, frame: FrameType | None) -> None:
        signal.signal(number, signal.SIG_IGN)  # the terminal and the shell each send one
        as_ctrl_c(number, frame)

    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, once)
