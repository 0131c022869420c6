"""What every result has."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass, field
from typing import Any

from ._library import lib, written


@dataclass(frozen=True)
class Cost:
    questions: int  # answered by the black box, equivalence questions included
    reused: int  # answered by the journal
    rounds: int
    seconds: float
    seed: int
    brute_force: float | None  # the questions that it would have asked
    answers_checked: int = 0  # compared with a repeat, or with the result
    answers_wrong: int = 0  # those of them that were outvoted

    @property
    def error_rate(self) -> float | None:
        """The share of checked answers that were wrong; None if none was checked."""
        return self.answers_wrong / self.answers_checked if self.answers_checked else None


@dataclass(frozen=True, kw_only=True)
class Result:
    verdict: str
    cost: Cost = field(compare=False)
    shown: str = field(default="", compare=False)  # what has been shown, and what was assumed
    summary: str = field(default="", repr=False, compare=False)  # the command's closing lines


@dataclass(frozen=True, kw_only=True)
class Drawable(Result):
    """A result that draws itself in a notebook."""

    json: str = field(repr=False, compare=False)  # as `result` in the command's --report
    _page: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)  # all but that

    def to_html(self) -> str:
        """One self-contained page, as the command's --html writes it."""
        return self._html()

    def _html(self, **members: Any) -> str:
        report = {"command": type(self).__name__.lower(), "verdict": self.verdict, **self._page}
        text = json.dumps({**report, **members, "result": json.loads(self.json)})
        return written(lib.inq_page_write, text.encode())

    def _repr_html_(self) -> str:
        page = html.escape(self.to_html())
        style = "width: 100%; height: 640px; border: 0"
        sandbox = "allow-scripts allow-downloads"
        return f'<iframe sandbox="{sandbox}" style="{style}" srcdoc="{page}"></iframe>'
