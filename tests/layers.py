"""Which way imports may run, in Python and in the core. test_layers.py holds the source to it.

Every import counts: at the top of a file, inside a function, or under TYPE_CHECKING.
"""

import ast
import re
from graphlib import CycleError, TopologicalSorter

# From the top down. A module may import its own package and any layer below, but no neighbour in
# its own layer. Each name is a module or a package directly under fastsolve.
LAYERS = (
    ("__main__",),
    ("cli",),
    ("web",),
    ("__init__",),
    ("records", "pools"),
    ("batch", "play"),
    ("fair", "losses", "scores"),
    ("solver", "parsing"),
    ("klondike", "jungle"),
    ("position", "view"),
    ("formats",),
    ("result", "steps"),
    ("_core",),
    ("rules", "moves", "limits", "numbering", "intervals"),
    ("cards",),
    ("errors",),
)
_DEPTHS = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}

MOST_FILES = 16  # In one folder of the core.
SHARED_FOLDERS = ("runtime", "search")  # Every other folder of the core is a game.
GAME_FIELDS = ("lays", "raises")
# Within a game: the other subfolders that a subfolder may import.
SUBFOLDERS = {"verdict": (), "play": (), "lines": ("verdict",)}
ANY_OTHER_SUBFOLDER = ("verdict", "lines")
ENTRY_FILES = ("solve", "bindings")  # The only files beside the subfolders that may import them.

_CYTHON = (".pyx", ".pxd", ".pxi")
_CORE = "fastsolve._core."
_FROM_CIMPORT = re.compile(r"^[ \t]*from\s+(\S+)\s+cimport\s+(\([^)]*\)|.*)", re.MULTILINE)
_CIMPORT = re.compile(r"^[ \t]*cimport\s+(.*)", re.MULTILINE)
_INCLUDE = re.compile(r"""^[ \t]*include\s+["'](.*)["']""", re.MULTILINE)


def python_faults(package):
    """What is wrong with the Python imports in the package's folder, as sentences."""
    paths = [path for path in sorted(package.rglob("*.py*")) if path.suffix in (".py", ".pyi")]
    modules = {_name(path, package) for path in paths}
    graph = {}
    for path in paths:
        name = _name(path, package)
        # An extension has no Python file, so its package seems to import itself.
        imported = set(_python_imports(path, name, modules)) - {name}
        graph.setdefault(name, set()).update(imported)
    faults = [f"{name} is in no layer" for name in graph if _top(name) not in _DEPTHS]
    for name, other in _edges(graph):
        ours, theirs = _top(name), _top(other)
        if ours != theirs and _DEPTHS.get(theirs, len(LAYERS)) <= _DEPTHS.get(ours, -1):
            faults.append(f"{name} imports {other}, which is not in a lower layer")
    return faults + _cycles(graph)


def core_faults(core):
    """What is wrong with the imports and the folders of the core, as sentences."""
    sources = [
        path for path in sorted(core.rglob("*.p*")) if path.suffix in (*_CYTHON, ".py", ".pyi")
    ]
    paths = [path for path in sources if path.suffix in _CYTHON]
    modules = {_name(path, core) for path in paths}
    games = {_top(name) for name in modules if "." in name} - {*SHARED_FOLDERS}
    graph = {}
    for path in paths:
        graph.setdefault(_name(path, core), set()).update(_core_imports(path, core, modules))
    faults = []
    for name, other in _edges(graph):
        if other not in modules:
            faults.append(f"{name} imports {other}, which is not the full name of a core file")
        elif objection := _objection(name.split("."), other.split("."), games):
            faults.append(f"{name} imports {other}: {objection}")
    for folder in sorted({path.parent for path in sources}):
        if (count := sum(path.parent == folder for path in sources)) > MOST_FILES:
            place = folder.relative_to(core.parent).as_posix()
            faults.append(f"{place} has {count} files, more than {MOST_FILES}")
    game_words = re.compile("|".join([*games, *(rf"\b{name}\b" for name in GAME_FIELDS)]))
    for path in paths:
        if _top(name := _name(path, core)) == "search":
            found = game_words.findall(f"{name}\n{path.read_text(encoding='utf-8')}".lower())
            faults += [f"{name} names {word}" for word in sorted(set(found))]
    return faults + _cycles(graph)


def _objection(ours, theirs, games):
    """Why one file of the core may not import another, or None. Each is the parts of its path."""
    if ours[0] == "runtime" and theirs[0] in (*games, "search", "games"):
        return "runtime lies below the searches and the games"
    if ours[0] not in games or theirs[0] not in games:
        return None
    if ours[0] != theirs[0]:
        return "no game imports another"
    if len(theirs) == 2 or ours[1] == theirs[1]:  # A file beside the subfolders, or its own folder.
        return None
    if len(ours) == 2:
        return None if ours[1] in ENTRY_FILES else "only solve and bindings import a subfolder"
    if theirs[1] not in SUBFOLDERS.get(ours[1], ANY_OTHER_SUBFOLDER):
        return f"{ours[1]}/ may not import {theirs[1]}/"
    return None


def _python_imports(path, name, modules):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            targets = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parts = ["fastsolve", *name.split(".")][: -node.level] if node.level else []
            parts += node.module.split(".") if node.module else []
            targets = [[*parts, alias.name] for alias in node.names]
        else:
            continue
        for first, *rest in targets:
            if first == "fastsolve":
                yield _module_of(rest, modules)


def _module_of(parts, modules):
    """The file that holds a dotted name, such as `cards` for `cards.DECK`."""
    for size in range(len(parts), 0, -1):
        for name in ".".join(parts[:size]), ".".join([*parts[:size], "__init__"]):
            if name in modules:
                return name
    return "__init__"


def _core_imports(path, core, modules):
    text = re.sub(r"#.*", "", path.read_text(encoding="utf-8"))
    targets = [name for listed in _CIMPORT.findall(text) for name in _listed_names(listed)]
    for source, listed in _FROM_CIMPORT.findall(text):
        is_file = source.removeprefix(_CORE) in modules
        targets += [source] if is_file else [f"{source}.{name}" for name in _listed_names(listed)]
    for target in targets:
        if target.startswith(_CORE):
            yield target.removeprefix(_CORE)
        elif _top(target) not in ("cpython", "cython", "libc"):
            yield repr(target)  # It matches no file, and so is reported.
    for included in _INCLUDE.findall(text):
        yield _name((path.parent / included).resolve(), core.resolve())


def _listed_names(listed):
    """`(a as b, c)` gives `a` and `c`."""
    return [each.split()[0] for each in listed.strip("()").split(",") if each.strip()]


def _name(path, root):
    return ".".join(path.relative_to(root).with_suffix("").parts)


def _top(name):
    return name.partition(".")[0]


def _edges(graph):
    return [(name, other) for name in graph for other in sorted(graph[name])]


def _cycles(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return [f"a cycle: {' -> '.join(reversed(error.args[1]))}"]
    return []
