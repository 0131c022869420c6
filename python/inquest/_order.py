"""Failures that depend on the order of the items."""

__all__: list[str] = []
