"""The first item of a list or history that fails."""

__all__: list[str] = []
