"""Reads the declarations of Waywright's C API. It refuses any that it does not understand."""

import re
from dataclasses import dataclass, field
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "core/c_api/include"


@dataclass
class Variable:
    """A parameter, a field or a function's result."""

    name: str
    type: str
    pointers: int = 0
    is_const: bool = False
    length: int = 0  # Of an array, or else 0.


@dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]


@dataclass
class Api:
    constants: dict[str, int] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def headers_from(name: str, seen: set[str]) -> str:
    """Returns a header's code, after that of the headers that it includes."""
    if name in seen:
        return ""
    seen.add(name)
    text = (INCLUDE / name).read_text("utf-8")
    included = "".join(headers_from(other, seen) for other in re.findall(r"#include <(waywright/.*)>", text))
    text = re.sub(r"#ifdef __cplusplus\n.*\n#endif", "", re.sub(r"//.*", "", text))
    return included + re.sub(r"(?m)^#.*", "", text)


def statements_of(code: str) -> list[str]:
    return [" ".join(statement.split()) for statement in re.findall(r"((?:[^;{]|\{[^}]*\})*);", code)]


def variable_of(text: str, callbacks: set[str]) -> Variable:
    """A pointer to a function counts as a void*."""
    if pointer := re.fullmatch(r"[^(]*\(\*(\w+)\)\(.*\)", text):
        return Variable(pointer[1], "void", 1)
    match = re.fullmatch(r"(const )?(\w+)((?:\*(?: const)?)*) (\w+)(?:\[(\d+)\])?", text.strip())
    if not match:
        raise ValueError(f"cannot read the declaration: {text}")
    if match[2] in callbacks:
        return Variable(match[4], "void", match[3].count("*") + 1)
    is_const = match[3].endswith("const*") if match[3].count("*") > 1 else bool(match[1])
    return Variable(match[4], match[2], match[3].count("*"), is_const, int(match[5] or 0))


def read_api() -> Api:
    api = Api()
    callbacks: set[str] = set()
    aliases: dict[str, str] = {}
    for statement in statements_of(headers_from("waywright/waywright.h", set())):
        if match := re.fullmatch(r"enum \{(.*)\}", statement):
            value = -1
            for name, given in re.findall(r"(\w+)(?: = ([^,]+))?", match[1]):
                value = api.constants[name] = int(given, 0) if given else value + 1
        elif match := re.fullmatch(r"typedef struct (\w+) \1", statement):
            api.handles += [] if match[1] in api.handles else [match[1]]
        elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", statement):
            api.structs[match[1]] = [variable_of(member, callbacks) for member in statements_of(match[2])]
        elif match := re.fullmatch(r"typedef [^(]*\(\*(\w+)\)\(.*\)", statement):
            callbacks.add(match[1])
        elif match := re.fullmatch(r"typedef (\w+) (\w+)", statement):
            aliases[match[2]] = match[1]
        elif match := re.fullmatch(r"WW_API ([^(]*)\((.*)\)", statement):
            result = variable_of(match[1], callbacks)
            parameters = [] if match[2] == "void" else re.findall(r"(?:[^,(]|\([^)]*\))+", match[2])
            api.functions.append(Function(result.name, result, [variable_of(each, callbacks) for each in parameters]))
        else:
            raise ValueError(f"cannot read the declaration: {statement}")
    everything = [each for function in api.functions for each in (function.result, *function.parameters)]
    for variable in everything + [member for members in api.structs.values() for member in members]:
        variable.type = aliases.get(variable.type, variable.type)
    return api
