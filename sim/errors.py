"""Errors meant for the user: each has a plain message and an exit code."""


class TownsfolkError(Exception):
    exit_code = 1


class BadInput(TownsfolkError):
    """A file, flag or name that the user can correct."""

    exit_code = 2


class ModelUnavailable(TownsfolkError):
    """The model cannot be fetched, or its server gives no usable answers."""


class ServerFailing(ModelUnavailable):
    """The address, key and name are right, and the same request may work later."""


class Stopped(TownsfolkError):
    """A run ended early, and its file holds everything up to that point."""

    exit_code = 3
