"""Conflicts among settings that each take one of several values."""

__all__: list[str] = []
