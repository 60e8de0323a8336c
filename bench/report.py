# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs the benchmarks that the Makefile built in the current folder.

Prints the tables of docs/performance.md, which explains the method.
"""

import argparse
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIMED_RUNS = 9

Command = Sequence[str | Path]
Row = list[str]


def run(command: Command) -> str:
    """Returns the output. A message, such as a refused system call, is a failure."""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode or result.stderr:
        words = shlex.join(map(str, command))
        sys.exit(
            f"{result.stderr}bench: error: {words} ended with status {result.returncode}"
        )
    return result.stdout


def count(tools: Path, program: str, *arguments: str | Path) -> str:
    return run([tools / "lbox-run", "--count", "--timeout", "300", program, *arguments])


def counts(tools: Path, program: str, *arguments: str | Path) -> dict[str, int]:
    lines = count(tools, program, *arguments).splitlines()
    return {name: int(number) for name, number in (x.split("\t") for x in lines)}


def call_rows(tools: Path, base: str) -> list[Row]:
    plain, boxed, plain_threads, boxed_threads = (
        counts(tools, f"{side}/{program}")
        for program in (base, f"{base}-threads")
        for side in ("plain", "boxed")
    )
    # What a plain program cannot do at all has no plain count.
    return [
        [
            name,
            f"{plain[name]:,}" if name in plain else "",
            f"{boxed[name] - plain.get(name, 0):,}",
            f"{boxed_threads[name] - plain_threads.get(name, 0):,}",
            "",
        ]
        for name in boxed
    ]


def work_row(name: str, plain: int, boxed: int) -> Row:
    return [name, f"{plain:,}", f"{boxed - plain:,}", "", f"{boxed / plain - 1:+.2%}"]


def work_rows(tools: Path, program: str, *arguments: str | Path) -> list[Row]:
    plain = counts(tools, f"plain/{program}", *arguments)
    boxed = counts(tools, f"boxed/{program}", *arguments)
    return [work_row(name, plain[name], boxed[name]) for name in boxed]


def first_call_row(tools: Path, data: Path) -> Row:
    return work_row(
        f"compress2, {data.stat().st_size / 1e6:.1f} MB, contracts, first call",
        int(count(tools, "plain/count-compress", data)),
        int(count(tools, "boxed/count-compress", data)),
    )


def seconds(command: Command) -> float:
    start = time.perf_counter()
    run(command)
    return time.perf_counter() - start


def least_milliseconds(command: Command) -> int:
    return round(1000 * min(seconds(command) for _ in range(TIMED_RUNS)))


def time_row(name: str, plain: Command, boxed: Command) -> Row:
    """The two sides take turns, so that other load on the host affects both."""
    pairs = [(seconds(plain), seconds(boxed)) for _ in range(TIMED_RUNS)]
    without, with_boxes = (min(side) for side in zip(*pairs, strict=True))
    return [
        name,
        f"{without * 1000:.0f}",
        f"{with_boxes * 1000:.0f}",
        f"{with_boxes / without:.2f}",
    ]


def time_rows(tools: Path, zlib: Path) -> list[Row]:
    clang, runner = tools / "clang", tools / "lbox-run"
    compiler: Command = [clang, "-O2", "-w", "-c", f"-I{zlib}"]
    deflate = [*compiler, zlib / "deflate.c", "-o", "timed.o"]
    parser = [*compiler, ROOT / "examples/parser/parser.c", "-o", "timed.o"]

    Path("empty.c").write_text("int main(void) { return 0; }\n")
    link: dict[str, Command] = {}
    for side, flags in (("plain", []), ("boxed", ["-flattice-box"])):
        zpack = f"{side}/zpack.o"
        run([*compiler, *flags, ROOT / "examples/zlib/zpack.c", "-o", zpack])
        link[side] = [clang, *flags, zpack, f"{side}/zlib/libz.a", "-o", "timed"]
        run([clang, *flags, "empty.c", "-o", f"{side}/empty"])

    return [
        time_row("compile deflate.c", deflate, [*deflate, "-flattice-box=zlib"]),
        time_row("compile parser.c, a mixed file", parser, [*parser, "-flattice-box"]),
        time_row("link zpack with zlib", link["plain"], link["boxed"]),
        time_row(
            "lbox-run an empty program",
            [runner, "plain/empty"],
            [runner, "boxed/empty"],
        ),
    ]


def peak_mib(command: Command) -> int:
    """The largest resident size of the command and its children."""
    pid = os.posix_spawn(command[0], [*map(str, command)], os.environ)
    return os.wait4(pid, 0)[2].ru_maxrss // 1024


def scale_figures(tools: Path, size: int) -> dict[str, int]:
    program = f"boxed/scale-{size}"
    link: Command = [tools / "clang", "-flattice-box", f"{program}.o", "-o", program]
    start: Command = [tools / "lbox-run", program]
    return {
        "link, ms": least_milliseconds(link),
        "link, peak memory, MiB": peak_mib(link),
        "lbox-run with an empty main, ms": least_milliseconds(start),
        **counts(tools, program, "measure"),
    }


def print_scale(tools: Path) -> None:
    few, some, many = (scale_figures(tools, size) for size in (2, 25, 252))
    sizes = [figures.pop("compartments") for figures in (few, some, many)]
    print_table(
        ["compartments", *map(str, sizes), "each further one"],
        [
            [
                name,
                *(f"{figures[name]:,}" for figures in (few, some, many)),
                f"{(many[name] - some[name]) / (sizes[2] - sizes[1]):.1f}",
            ]
            for name in few
        ],
    )


def print_table(heading: Row, rows: list[Row]) -> None:
    """As Markdown, padded so that it reads well on a terminal too."""
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    rule = ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])]
    print()
    for name, *figures in (heading, rule, *rows):
        cells = [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
        print(f"| {' | '.join(cells)} |", flush=True)


def host_cpu() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        key, _, value = line.partition(":")
        if key.strip() == "model name":
            return value.strip()
    return "unknown"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the toolchain's bin folder")
    parser.add_argument("zlib", type=Path, help="zlib's source")
    parser.add_argument("data", type=Path, help="a large file to compress")
    options = parser.parse_args()
    tools, data = options.tools, options.data

    print_table(
        ["instructions on the model", "plain", "added", "with threads", "overhead"],
        [
            *call_rows(tools, "calls"),
            *call_rows(tools, "holder"),
            *work_rows(tools, "start"),
            first_call_row(tools, data),
            *work_rows(tools, "zlib-copied", data),
            *work_rows(tools, "zlib-in-place", data),
        ],
    )
    print_table(
        ["wall time on the host", "plain, ms", "boxed, ms", "ratio"],
        time_rows(tools, options.zlib),
    )
    print_scale(tools)
    print(f"\nHost: {host_cpu()}. Instructions on the model are not cycles.")


if __name__ == "__main__":
    main()
