#!/usr/bin/env python3
"""Checks README.md and docs/*.md against an installed copy of Waywright.

usage: check_docs.py SOURCE_FOLDER BUILD_FOLDER CHECK...

The language of a code block says how it is checked:

  cpp, c    It is compiled and linked as it stands. If it has a main(), it is run after its page's sh blocks.
  sh        A page's blocks run in order under `bash -e`, in a folder that holds a copy of maps/. Commands that start
            with ./dev, cmake or waywright-editor are skipped.
  cmake     It is configured in a project that has a target `game`, whose source is then compiled.
  gdscript  Godot 4 parses it as a whole script, in a project that has the add-on.
  csharp    tests/ports/compile_csharp.sh compiles it, in ./dev lint.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Union

HERE = Path(__file__).resolve().parent
LANGUAGES = {"c", "cmake", "cpp", "csharp", "gdscript", "sh", "json", "text"}
FENCE = re.compile(r"^( *)```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)
SKIPPED_COMMAND = re.compile(r"^(\./dev|cmake|waywright-editor)\b(.*\\\n)*.*", re.MULTILINE)
HEADER = re.compile(r"<(waywright/[\w/]+\.h)>")

Failures = Iterator[str]


@dataclass
class Block:
    """A fenced code block. `line` is the line of the page on which its code starts."""

    page: Path
    line: int
    language: str
    code: str

    @property
    def name(self) -> str:
        return f"{self.page.stem}-{self.line}"

    @property
    def is_program(self) -> bool:
        return self.language in ("c", "cpp") and "int main(" in self.code


def blocks_of(page: Path) -> Iterator[Block]:
    text = page.read_text("utf-8")
    for match in FENCE.finditer(text):
        code = re.sub(f"(?m)^{match[1]}", "", match[3])
        yield Block(page, text.count("\n", 0, match.start(3)) + 1, match[2], code)


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text("utf-8"))


def anchors_of(page: Path) -> set[str]:
    """Returns the anchors that GitHub gives to the page's headings. It numbers the repeats."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{anchor}-{index}" if index else anchor for anchor, count in counts.items() for index in range(count)}


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


class Docs:
    """Each check_ method yields a message for each failure that it finds."""

    def __init__(self, source: Path, build: Path, scratch: Path) -> None:
        self.source, self.build, self.scratch = source, build, scratch
        self.pages = [source / "README.md", *sorted(source.glob("docs/*.md"))]
        self.blocks = [block for page in self.pages for block in blocks_of(page)]

    @cached_property
    def prefix(self) -> Path:
        """The folder of the installed copy, which is made on first use."""
        prefix = self.scratch / "prefix"
        subprocess.run(["cmake", "--install", self.build, "--prefix", prefix], check=True, stdout=subprocess.DEVNULL)
        return prefix

    @cached_property
    def headers(self) -> dict[str, str]:
        """The text of each installed header, by the name under which it is included."""
        include = self.prefix / "include"
        return {file.relative_to(include).as_posix(): file.read_text("utf-8") for file in sorted(include.rglob("*.h"))}

    def run(self, what: str, folder: Path, *command: Union[str, Path]) -> list[str]:
        """Runs a command with the installed programs on the PATH. Returns its output as a failure if it fails."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        env.update(HOME=str(self.scratch), PATH=f"{self.scratch}/prefix/bin{os.pathsep}{env['PATH']}")
        done = subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", check=False)
        return [f"{what} failed with status {done.returncode}:\n{done.stdout[-6000:]}"] if done.returncode else []

    def check_languages(self) -> Failures:
        """A block with no language, or with another name for one, would escape its check."""
        for block in self.blocks:
            if block.language not in LANGUAGES:
                yield f"{block.page}:{block.line}: the block's language must be one of {sorted(LANGUAGES)}"

    def check_links(self) -> Failures:
        for page in self.pages:
            for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose_of(page)):
                file, _, anchor = link.partition("#")
                target = page.parent / file if file else page
                if not target.exists() or (anchor and anchor not in anchors_of(target)):
                    yield f"{page}: the link to {link} is broken"

    def check_gdscript(self) -> Failures:
        project = self.scratch / "godot"
        shutil.copytree(self.build / "godot", project)
        yield from self.run("Importing the add-on", project, "godot4", "--headless", "--import")
        for block in self.blocks:
            if block.language == "gdscript":
                write(project / f"{block.name}.gd", block.code)
                yield from self.run(f"{block.page}:{block.line}: Godot", project, "godot4", "--headless",
                                    "--check-only", "--script", f"{block.name}.gd")

    def check_headers(self) -> Failures:
        for page in self.pages:
            for header in sorted(set(HEADER.findall(page.read_text("utf-8"))) - set(self.headers)):
                yield f"{page}: <{header}> is not installed; see cmake/Install.cmake"
        declared = set(re.findall(r"\w+", "".join(self.headers.values())))
        table = (self.source / "docs/detour.md").read_text("utf-8")
        ours = "".join(re.findall(r"(?m)^\| `[^|]*\|([^|]*\|[^|]*)", table))
        for name in sorted(set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", ours)))) - declared):
            yield f"docs/detour.md lists {name}, which is in no installed header"
        reference = (self.source / "docs/api.md").read_text("utf-8")
        rows = dict(re.findall(rf"(?m)^\| `{HEADER.pattern}` \|([^|]*)", reference))
        for header, text in self.headers.items():
            if header not in rows and set(re.findall(r"(?m)^namespace (\S+)", text)) != {"waywright::detail"}:
                yield f"docs/api.md has no row for the installed header <{header}>"
            for name in re.findall(r"`(\w+)", rows.get(header, "")):
                if not re.search(rf"\b{name}\b", text):
                    yield f"docs/api.md lists {name}, which is not in <{header}>"

    def check_cmake(self) -> Failures:
        for block in self.blocks:
            if block.language == "cmake":
                project = self.scratch / block.name
                write(project / "game.cpp", "#include <waywright/base/result.h>\nint main() {}\n")
                write(project / "CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(Game CXX)\n"
                                                  f"add_executable(game game.cpp)\n{block.code}")
                what = f"{block.page}:{block.line}: CMake"
                # FetchContent takes the checkout in place of a URL. Install.fetched tests a real fetch and build.
                yield from (self.run(what, project, "cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                                     f"-DFETCHCONTENT_SOURCE_DIR_WAYWRIGHT={self.source}", "-DWAYWRIGHT_GIT_URL=unused")
                            or self.run(what, project, "ninja", "-Cbuild", "CMakeFiles/game.dir/game.cpp.o"))

    def check_examples(self) -> Failures:
        snippets, programs = self.scratch / "snippets", self.scratch / "build"
        includes = "".join(f"#include <{header}>\n" for header in self.headers)
        write(snippets / "functions/headers.cpp", includes + "int main() {}\n")
        for block in self.blocks:
            if block.language in ("c", "cpp"):
                write(snippets / ("programs" if block.is_program else "functions") / f"{block.name}.{block.language}",
                      f'#line {block.line} "{block.page}"\n{block.code}')
        yield from (self.run("Configuring the examples", self.scratch, "cmake", "-GNinja", "-S", HERE / "consumer",
                             "-B", programs, f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DSNIPPETS={snippets}")
                    or self.run("Building the examples", programs, "ninja", "-k0")
                    or self.run("examples/game", programs, HERE / "../install/play_example.sh", "waywright", "game"))
        for page in self.pages:
            yield from self.run_page(page, programs)

    def run_page(self, page: Path, programs: Path) -> Failures:
        folder = self.scratch / "pages" / page.stem
        shutil.copytree(self.prefix / "share/waywright/maps", folder / "maps")
        script = "".join(SKIPPED_COMMAND.sub("", block.code) for block in blocks_of(page) if block.language == "sh")
        yield from self.run(f"{page}: a command", folder, "bash", "-exc", script)
        for block in blocks_of(page):
            # A program that is missing has already been reported as a failed build.
            if block.is_program and (programs / block.name).exists():
                yield from self.run(f"{page}:{block.line}: the program", folder, programs / block.name)


def main(source: str, build: str, *names: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        docs = Docs(Path(source).resolve(), Path(build).resolve(), Path(scratch))
        checks: list[Callable[[], Failures]] = [getattr(docs, f"check_{name}") for name in names]
        failures = [failure for check in checks for failure in check()]
    print(*failures, f"{len(docs.pages)} pages, {len(docs.blocks)} code blocks, {len(failures)} failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
