"""Errors meant for the user: each has a plain message and an exit code."""

from typing import Any


class TownsfolkError(Exception):
    exit_code = 1
    figures: dict[str, Any] | None = None  # of a sweep, as far as it got


class BadInput(TownsfolkError):
    """A file, flag or name that the user can correct."""

    exit_code = 2


class BadArgument(BadInput):
    """Given an argument's name and its problem. The command line names its flag instead."""

    def __str__(self) -> str:
        return ": ".join(self.args)


class ModelUnavailable(TownsfolkError):
    """The model cannot be fetched, or its server gives no usable answers."""


class ServerFailing(ModelUnavailable):
    """The address, key and name are right, and the same request may work later."""


class Stopped(TownsfolkError):
    """A run ended early, and its file holds everything up to that point."""

    exit_code = 3
