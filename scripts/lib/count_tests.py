"""Usage: count_tests.py TESTLOG.json STATUS_OF_MESON_TEST

Prints the totals of a test run, counting each TAP case, and exits with 1 unless all is well.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path


def count_cases(result: str, output: str) -> Counter[str]:
    """Tallies one program. If it crashed or printed no TAP, that is a case too."""
    cases: Counter[str] = Counter()
    for negation, rest in re.findall(r"^(not )?ok\b(.*)", output, re.MULTILINE):
        skipped = re.search(r"#\s*skip", rest, re.IGNORECASE)
        cases["skipped" if skipped else "failed" if negation else "passed"] += 1
    outcome = {"OK": "passed", "SKIP": "skipped"}.get(result, "failed")
    cases[outcome] = max(cases[outcome], 1)
    return cases


def main(log: str, meson_status: str) -> int:
    total: Counter[str] = Counter()
    for line in Path(log).read_bytes().splitlines():
        program = json.loads(line)
        total += count_cases(program["result"], program.get("stdout") or "")
    if meson_status != "0" or not total["passed"]:
        total["failed"] = max(total["failed"], 1)
    if total["skipped"]:
        print(f"{total['skipped']} skipped")
    print(f"{total['passed']} passed, {total['failed']} failed")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
