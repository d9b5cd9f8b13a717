"""The typed tools that chat, agents and programs share: `TOOLS[name].call(life, arguments)` returns an `Answer`."""

import sys

from assistant.tools.registry import TOOLS, Tool
from common.discover import import_all

__all__ = ["TOOLS", "Tool"]

import_all(sys.modules[__name__])
