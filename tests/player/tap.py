"""Runs test functions, and reports in TAP."""

import os
import tempfile
import traceback
from pathlib import Path

# For runs that load D-Bus or Mesa, which leave blocks behind. The other runs check graze for leaks.
NO_LEAK_CHECK = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}


def expect(got, want):
    assert got == want, f"got {got!r}, not {want!r}"


def run(cases):
    """Each case is a name, a function, and what to pass it after a scratch folder."""
    print(f"1..{len(cases)}")
    for number, (name, function, *arguments) in enumerate(cases, 1):
        with tempfile.TemporaryDirectory() as folder:
            try:
                function(Path(folder), *arguments)
                print(f"ok {number} - {name}", flush=True)
            except Exception:
                print(f"not ok {number} - {name}")
                print("".join(f"# {line}\n" for line in traceback.format_exc().splitlines()), end="", flush=True)
