"""Boolean networks, fitted to perturbation experiments."""

__all__: list[str] = []
