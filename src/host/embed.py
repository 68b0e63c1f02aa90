"""Usage: embed.py OUTPUT.c ROOT MODULE.lua...

Writes the table that built_in.h declares. A module is named by its path below ROOT.
"""

import sys
from pathlib import Path


def entry(root: Path, module: Path) -> str:
    name = ".".join(module.resolve().relative_to(root.resolve()).with_suffix("").parts)
    code = module.read_bytes()
    numbers = ",".join(map(str, code))
    return f'    {{"{name}", (const unsigned char[]){{{numbers}}}, {len(code)}}},\n'


def main(output: Path, root: Path, *modules: Path) -> None:
    entries = "".join(entry(root, module) for module in modules)
    output.write_text(
        '#include "host/built_in.h"\n\n'
        f"const gz_built_in_module gz_built_in_modules[] = {{\n{entries}    {{0}},\n}};\n"
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
