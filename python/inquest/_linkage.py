"""Record linkage by a judge who is sometimes wrong."""

__all__: list[str] = []
