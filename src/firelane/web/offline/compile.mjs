// Usage: node compile.mjs PYODIDE SOURCES
// Turns each folder in SOURCES into a bundle of bytecode in PYODIDE, as starting.js reads it. Pyodide itself
// reads the standard library, from a zip. Bytecode belongs to one release of Python,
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
import gzip, json, marshal, zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

def compiled(name):
    folder = Path("/sources", name)
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        inside, content = file.relative_to(folder).as_posix(), file.read_bytes()
        if file.suffix == ".py":
            # Leaving out docstrings shortens the first load. Firelane and Pyodide read their own.
            bare = name in ("python_stdlib", "packages") and "pyodide" not in inside
            code = compile(content, inside, "exec", dont_inherit=True, optimize=2 if bare else 0)
            inside, content = inside + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        yield inside, content

# Fixed dates make the same sources give the same bytes.
def pack(name):
    files = dict(compiled(name))
    if name == "python_stdlib":
        with zipfile.ZipFile("/packed", "w") as packed:
            for inside, content in files.items():
                packed.writestr(zipfile.ZipInfo(inside), content, zipfile.ZIP_DEFLATED, 9)
        return name + ".zip"
    sizes = json.dumps([[inside, len(content)] for inside, content in files.items()]).encode()
    Path("/packed").write_bytes(gzip.compress(b"".join([sizes, bytes([10]), *files.values()]), 6, mtime=0))
    return name + ".bundle"

pack`);

for (const name of readdirSync(sources)) writeFileSync(join(runtime, pack(name)), python.FS.readFile("/packed"));
