"""What can go wrong."""

from typing import Any


class Error(Exception):
    """Anything that inquest itself raises."""


class BadInput(Error, ValueError):
    """An argument or a journal is wrong, or past a limit."""


class BoxBroke(Error):
    """The black box gave no usable answer."""


class Contradiction(Error):
    """The answers fit no structure of the kind sought."""


class BudgetSpent(Error):
    """The budget ran out. `result` is the best so far, if there is one."""

    result: Any = None


class CannotTell(Exception):
    """Raise this in a black box that ran, and could not decide."""
