#!/usr/bin/env python3
"""Fails if the C API has a declaration, a function, a constant or a field that the C# binding lacks."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from c_headers import read_api
from generate import csharp

FOLDER = Path(__file__).resolve().parents[2] / "bindings/csharp/Waywright"
# The binding does these jobs through other parts of the API: by handle, or in the engine's frame.
COVERED_OTHERWISE = {"ww_crowd_add_agent", "ww_crowd_remove_agent", "ww_crowd_set_goal", "ww_agent.world",
                     "ww_agent.heading", "ww_marker.world", "ww_slide_end.world"}
# These are passed as the binding's own structs, whose layouts BindingTests.cs checks.
BLITTED = {"ww_point", "ww_vec3", "ww_triangle", "ww_wall"}


def failures() -> Iterator[str]:
    api = read_api()
    if (FOLDER / "Native.cs").read_text("utf-8") != "".join(f"{line}\n" for line in csharp(api)):
        yield "Native.cs differs from the C headers; run ./dev format"
    code = "".join(file.read_text("utf-8") for file in FOLDER.glob("*.cs") if file.name != "Native.cs")
    code = re.sub(r"//.*", "", code)
    patterns = {name: rf"\b{name}\b" for name in [*api.constants, *(function.name for function in api.functions)]}
    for struct in api.structs.keys() - BLITTED:
        for member in api.structs[struct]:
            patterns[f"{struct}.{member.name}"] = rf"\.{member.name}(_0)?\b|\b{member.name} = "
    for name, pattern in patterns.items():
        if name not in COVERED_OTHERWISE and not re.search(pattern, code):
            yield f"nothing in {FOLDER} uses {name}"


if __name__ == "__main__":
    sys.exit("\n".join(failures()) or 0)
