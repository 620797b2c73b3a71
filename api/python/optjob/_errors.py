"""What the package raises and warns of."""

import sys
import warnings


class Error(Exception):
    """The base of optjob's own exceptions."""


class FunctionError(Error, ValueError):
    """The function cannot run as a trial. Nothing has been created."""


class ServerError(Error):
    """The API server has refused a request. The text is the server's own."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status, such as 422 for a mistake and 403 for a missing right."""

    @property
    def is_transient(self) -> bool:
        """Whether the same request may succeed later: the server is busy, or a watch too old."""
        return self.status in (408, 410, 429) or self.status >= 500


class SearchFailed(Error):
    """The search has given up. The text holds the errors of its trials."""


class ServerWarning(UserWarning):
    """The API server has admitted a search, and doubts that it does what was meant."""


class Notice(Warning):
    """Something to know about a search or its winner."""


def warn(text: str, category: type[Warning]) -> None:
    """Warns at the line of the first caller outside this package."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(text, category, stacklevel=level + 1)
