"""Timing spans. A span's name and attributes never hold personal text."""

from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry import trace

_tracer = trace.get_tracer("lifeos")


@contextmanager
def span(name: str) -> Iterator[None]:
    started = _tracer.start_span(name)
    try:
        yield
    finally:
        started.end()
