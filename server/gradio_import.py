"""Imports Gradio in under half the time, by leaving out the work for features that LifeOS does not use."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any


def import_gradio() -> None:
    """Call it before any other thread starts, since two packages are hidden meanwhile."""
    spec = None if "gradio" in sys.modules else find_spec("gradio")
    if not (spec and spec.loader):
        return
    with _replaced("mcp", None), _replaced("pandas", _imported_when_used("pandas")):
        sys.modules["gradio"] = package = module_from_spec(spec)
        # Each component would parse its own source to rewrite its type stub, and render its events' docstrings.
        components: Any = import_module("gradio.component_meta")
        components.create_or_modify_pyi = components.EventListener.set_doc = lambda *_, **__: None
        spec.loader.exec_module(package)


def _imported_when_used(name: str) -> ModuleType:
    def look_up(attribute: str) -> object:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    stand_in = ModuleType(name)
    vars(stand_in)["__getattr__"] = look_up
    return stand_in


@contextmanager
def _replaced(name: str, stand_in: ModuleType | None) -> Iterator[None]:
    """With None, the package seems not to be installed. One that is imported already stays."""
    sys.modules.setdefault(name, stand_in)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
