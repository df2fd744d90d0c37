// Usage: node compile.mjs PYODIDE SOURCES
// Turns each folder in SOURCES into a zip of bytecode in PYODIDE. Bytecode belongs to one release of Python,
// so it is made by the very Python that will run it.
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { readdirSync, writeFileSync } from "node:fs";

const [runtime, sources] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: runtime + sep, env: { PYTHONHASHSEED: "0" } });
python.FS.mkdir("/sources");
python.FS.mount(python.FS.filesystems.NODEFS, { root: sources }, "/sources");

const pack = python.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

def pack(name):
    folder = Path("/sources", name)
    with zipfile.ZipFile("/packed.zip", "w") as packed:
        for file in sorted(path for path in folder.rglob("*") if path.is_file()):
            inside, content = file.relative_to(folder).as_posix(), file.read_bytes()
            if file.suffix == ".py":
                # Leaving out docstrings shortens the first load. Firelane and Pyodide read their own.
                bare = name in ("python_stdlib", "packages") and "pyodide" not in inside
                code = compile(content, inside, "exec", dont_inherit=True, optimize=2 if bare else 0)
                inside, content = inside + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            # ZipInfo's fixed date makes the same sources give the same bytes.
            packed.writestr(zipfile.ZipInfo(inside), content, zipfile.ZIP_DEFLATED, 9)

pack`);

for (const name of readdirSync(sources)) {
  pack(name);
  writeFileSync(join(runtime, `${name}.zip`), python.FS.readFile("/packed.zip"));
}
