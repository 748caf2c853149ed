"""No modules import each other in a circle, not even inside a function or under `TYPE_CHECKING`."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import parlour

ROOT = Path(parlour.__file__).parent
MODULES = {
    ".".join(file.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in ROOT.rglob("*.py")
}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def test_imports_form_no_circle():
    graph = {name: set(imported_by(file)) & MODULES.keys() for name, file in MODULES.items()}
    assert "parlour.search.compiled.engine" in graph["parlour.search.perft"], "an import in a function"
    TopologicalSorter(graph).prepare()  # raises `CycleError`, which names the modules
