import subprocess
import sys

from core.runtime.settings import ROOT

PROGRAM = """
import sys
from server.gradio_import import import_gradio

import_gradio()
import gradio

assert not {"pandas", "mcp"} & sys.modules.keys()
assert gradio.component_meta.create_or_modify_pyi.__module__ == "server.gradio_import"
assert gradio.caching.pd.DataFrame is sys.modules["pandas"].DataFrame
"""


def test_gradio_is_imported_without_pandas_and_can_still_reach_it():
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, check=True)
