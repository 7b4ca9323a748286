"""Summing up measurements."""


def percentile(values: list[float], rank: int) -> float:
    return sorted(values)[(len(values) - 1) * rank // 100] if values else float("nan")


def milliseconds(seconds: list[float], *ranks: int) -> str:
    return ", ".join(f"p{rank} {1000 * percentile(seconds, rank):,.1f} ms" for rank in ranks)
