"""Coverage-guided fuzzing of the readers, and of `solve` on what they accept.

It needs atheris and clang. In a spare checkout, build the core with sanitizers and coverage:

    CC=clang LDSHARED="clang -shared" FASTSOLVE_DEBUG=1 FASTSOLVE_BUILD=v3 \\
    CFLAGS="-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all" \\
    python setup.py build_ext --inplace --force

Then run it from there, with a folder for the corpus and any options of libFuzzer's:

    LD_PRELOAD=$(python -c "import atheris; print(atheris.path())")/asan_with_fuzzer.so \\
    ASAN_OPTIONS=detect_leaks=0 PYTHONPATH=src \\
    python -m tests.fuzz.run CORPUS -max_total_time=600 -timeout=30

An input is four bytes of options, and then either a file or the choices that build a position.
"""

import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fastsolve"]):
    from fastsolve.formats.request import FORMATS
    from fastsolve.solver import COUNTINGS, GOALS
    from tests.fuzz import building
    from tests.fuzz.checks import check_bytes, check_position, check_solve

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
MODES = ("build", None, *FORMATS)
SEARCHES = [(line, count) for line in GOALS for count in COUNTINGS]
NODES = (0, 1, 7, 100, 1000, 5000, 20_000)
MEMORY = (2**30, 2**30, 2**22, 2**20, 2**18, 2**16, 2**12, 0)


@atheris.instrument_func
def try_input(data):
    stream = iter(data)

    def pick(limit):
        return next(stream, 0) % limit

    mode, search, nodes, memory = (
        kind[pick(len(kind))] for kind in (MODES, SEARCHES, NODES, MEMORY)
    )
    if mode == "build":
        positions = [building.position(pick)]
        check_position(*positions)
    else:
        positions = check_bytes(bytes(stream), mode)
    for position in positions:
        try:
            check_solve(position, *search, nodes, memory)
        except AssertionError as error:
            error.add_note(f"{search}, max_nodes={nodes}, max_memory={memory}\n{position}")
            raise


def seed(corpus):
    corpus.mkdir(exist_ok=True)
    generator = random.Random(0)
    for path in SAMPLES.iterdir():
        (corpus / path.name).write_bytes(bytes([1, 3, 4, 0]) + path.read_bytes())
    (corpus / "moves").write_bytes(bytes([1, 0, 0, 0]) + b"Title\n1. turn 2. 7H-3\n3,7H-b5")
    for index in range(100):
        (corpus / f"built-{index}").write_bytes(b"\0" + generator.randbytes(200))


if __name__ == "__main__":
    if not Path(sys.argv[1]).is_file():  # A file is one input, to be tried again.
        seed(Path(sys.argv[1]))
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
