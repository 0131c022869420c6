"""Pooled tests in few rounds."""

__all__: list[str] = []
