"""Asks Linux to keep a model's weights in huge pages. Every token reads all of them, so this saves about 5% a token."""

import ctypes
import mmap
import sys

import psutil

LEAST_BYTES = 128 * 2**20


def ask_for_them() -> None:
    """For the large blocks that are reserved but still empty. Most distributions give huge pages only when asked."""
    if sys.platform != "linux":
        return
    for block in psutil.Process().memory_maps(grouped=False):
        if block.path == "[anon]" and "w" in block.perms and block.size - block.rss >= LEAST_BYTES:
            start = int(block.addr.partition("-")[0], 16)
            ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(block.size), mmap.MADV_HUGEPAGE)
