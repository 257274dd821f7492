// Runs precompile.py under Pyodide, since bytecode suits only the Python version that made it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", process.cwd());
pyodide.FS.chdir("/build");
pyodide.runPython(readFileSync("precompile.py", "utf8"));
