"""The smallest input that still fails."""

__all__: list[str] = []
