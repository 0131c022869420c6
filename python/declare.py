"""Usage: declare.py INCLUDE_FOLDER OUTPUT

Writes the module through which cffi knows the library, from the public headers themselves."""

import re
import sys
from pathlib import Path

import cffi


def declarations(folder: Path, header: str, seen: set[str]) -> str:
    """The header after those that it includes, without what only a C compiler understands."""
    if header in seen:
        return ""
    seen.add(header)
    text = (folder / header).read_text(encoding="utf-8")
    included = re.findall(r"#include <(inquest/.+)>", text)
    before = "".join(declarations(folder, name, seen) for name in included)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    return before + re.sub(r"(?m)^#.*|INQ_API|INQ_MUST_CHECK|__attribute__\(\(.*\)\)", "", text)


def main() -> None:
    builder = cffi.FFI()
    builder.cdef(declarations(Path(sys.argv[1]), "inquest/inquest.h", set()))
    builder.set_source("inquest._ffi", None)
    builder.emit_python_code(sys.argv[2])


if __name__ == "__main__":
    main()
