# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Totals the results that lit and .ci/lint left in a build folder."""

import argparse
import json
import sys
from pathlib import Path

# A name, and lit's word for how it ended.
Result = tuple[str, str]

PASSED = {"PASS", "FLAKYPASS"}
NOT_COUNTED = {"UNSUPPORTED", "XFAIL"}
FILTERED_OUT = "EXCLUDED"


def lit_results(build: Path) -> list[Result]:
    return [
        (test["name"], test["code"])
        for report in sorted(build.glob("Testing/lit-*.json"))
        for test in json.loads(report.read_text())["tests"]
        if test["code"] != FILTERED_OUT
    ]


def lint_results(build: Path) -> list[Result]:
    report = build / "lint" / "results"
    lines = report.read_text().splitlines() if report.exists() else []
    return [(name, code) for code, name in (line.split(" ", 1) for line in lines)]


def failures(step: str, status: int, results: list[Result]) -> list[str]:
    """A step that failed with no test to blame, or ran none, is one failure."""
    names = [name for name, code in results if code not in PASSED | NOT_COUNTED]
    if not names and (status != 0 or not results):
        return [f"{step} (exit status {status}, {len(results)} results)"]
    return names


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("test_status", type=int)
    parser.add_argument("lint_status", type=int)
    args = parser.parse_args()

    tests, lint = lit_results(args.build), lint_results(args.build)
    failed = failures("build.sh test", args.test_status, tests)
    failed += failures(".ci/lint", args.lint_status, lint)
    passed = sum(code in PASSED for _, code in tests + lint)
    skipped = sum(code in NOT_COUNTED for _, code in tests + lint)

    for name in failed:
        print(f"FAILED: {name}")
    print(f"Not counted: {skipped} unsupported or expected to fail")
    print(f"{passed} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
