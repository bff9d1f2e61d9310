// Run by Node.js among the downloads. Only Pyodide's own Python can write bytecode that it reads.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } }); // the same bytes each time
python.mountNodeFS("/stage", "stage");
python.runPython(`
from compileall import compile_dir
from py_compile import PycInvalidationMode

for part, optimize in (("standard", 2), ("libraries", 2), ("app", 0)):  # 2 drops the docstrings
    assert compile_dir(
        f"/stage/{part}", ddir=part, optimize=optimize, legacy=True, quiet=1,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
`);
