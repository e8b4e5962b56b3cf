"""Errors whose message is written for the user, and is shown without a traceback."""


class PagesightError(Exception):
    """Something failed for a reason that the message names. The command line exits with status 1."""


class UsageError(PagesightError):
    """An option, a configuration file or a model is wrong. The command line exits with status 2."""


class PageError(PagesightError):
    """One page gave no capture. It gets `status` as its outcome, and the other pages go on."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status = status
