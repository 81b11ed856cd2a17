#!/usr/bin/env python3
"""Writes the parts of the bindings that follow from the C API's headers.

usage: generate.py WHAT FILE

  csharp      The C# declarations, which are kept in bindings/csharp/Waywright/Native.cs
  layouts     A C program that prints the size of each struct and the offset of each field
  javascript  The table from which the WebAssembly module converts its arguments
  exports     The module's list of functions
  asserts     A C++ file that compiles only if that table has WebAssembly's layouts
"""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from c_headers import Api, Variable, read_api

Lines = Iterator[str]

CSHARP_TYPES = {"char": "byte", "size_t": "UIntPtr", "uint8_t": "byte", "int32_t": "int", "uint32_t": "uint",
                "int64_t": "long", "uint64_t": "ulong", "ww_point": "Vec2", "ww_vec3": "Vec3"}
CSHARP_KEYWORDS = {"base", "checked", "event", "fixed", "in", "is", "lock", "object", "out", "params", "ref", "string"}
WASM_SIZES = {"char": 1, "uint8_t": 1, "size_t": 4, "int32_t": 4, "uint32_t": 4, "float": 4, "int64_t": 8,
              "uint64_t": 8, "double": 8}


def in_csharp(variable: Variable) -> str:
    name = "@" * (variable.name in CSHARP_KEYWORDS) + variable.name
    return f"{CSHARP_TYPES.get(variable.type, variable.type)}{'*' * variable.pointers} {name}"


def csharp(api: Api) -> Lines:
    yield """// Made from the C headers, which document it all, by `./dev format`. Do not edit it.

using System;
using System.Runtime.InteropServices;

namespace Waywright
{
    /// <summary>The C API as it is. An array in a struct is one field for each item.</summary>
    public static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "waywright";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;
"""
    yield from (f"        public const int {name} = {value};" for name, value in api.constants.items())
    yield ""
    yield from (f"        public struct {name} {{ }}" for name in api.handles)
    for name, members in api.structs.items():
        if name not in CSHARP_TYPES:
            yield f"\n        [StructLayout(LayoutKind.Sequential)]\n        public struct {name}\n        {{"
            for member in members:
                suffixes = [f"_{index}" for index in range(member.length)] or [""]
                yield from (f"            public {in_csharp(member)}{suffix};" for suffix in suffixes)
            yield "        }"
    yield ""
    for function in api.functions:
        yield "        [DllImport(Library, CallingConvention = Cdecl)]"
        parameters = ", ".join(map(in_csharp, function.parameters))
        yield f"        public static extern {in_csharp(function.result)}({parameters});"
    yield "    }\n}"


def layouts(api: Api) -> Lines:
    yield "#include <waywright/waywright.h>\n#include <stdio.h>\nint main(void) {"
    for name, members in api.structs.items():
        yield f'    printf("{name} %d", (int)sizeof({name}));'
        for member in members:
            for item in [f"[{index}]" for index in range(member.length)] or [""]:
                yield f'    printf(" %d", (int)offsetof({name}, {member.name}{item}));'
        yield '    puts("");'
    yield "}"


def wasm_layouts(api: Api) -> dict[str, tuple[int, list[int]]]:
    """Returns each struct's size, and the offsets of its fields."""
    sizes, alignments = dict(WASM_SIZES), dict(WASM_SIZES)
    result = {}
    for name, members in api.structs.items():
        end, widest, offsets = 0, 1, []
        for member in members:
            size, alignment = (4, 4) if member.pointers else (sizes[member.type], alignments[member.type])
            offsets.append(end + -end % alignment)
            end, widest = offsets[-1] + size * max(member.length, 1), max(widest, alignment)
        sizes[name], alignments[name] = end + -end % widest, widest
        result[name] = (sizes[name], offsets)
    return result


def javascript(api: Api) -> Lines:
    structs = {name: {"size": size, "fields": [{**vars(member), "offset": offset}
                                               for member, offset in zip(api.structs[name], offsets)]}
               for name, (size, offsets) in wasm_layouts(api).items()}
    functions = {function.name: {"result": vars(function.result), "parameters": [*map(vars, function.parameters)]}
                 for function in api.functions}
    table = {"constants": api.constants, "structs": structs, "functions": functions}
    yield f"const api = {json.dumps(table, separators=(',', ':'))};"


def exports(api: Api) -> Lines:
    yield from ["_malloc", "_free", *(f"_{function.name}" for function in api.functions)]


def asserts(api: Api) -> Lines:
    yield "#include <waywright/waywright.h>"
    for name, (size, offsets) in wasm_layouts(api).items():
        yield f"static_assert(sizeof({name}) == {size});"
        for member, offset in zip(api.structs[name], offsets):
            yield f"static_assert(offsetof({name}, {member.name}) == {offset});"


WRITERS: dict[str, Callable[[Api], Lines]] = {each.__name__: each
                                              for each in (csharp, layouts, javascript, exports, asserts)}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in WRITERS:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_bytes("".join(f"{line}\n" for line in WRITERS[sys.argv[1]](read_api())).encode())
