"""The command line. Exit codes: 0 done, 1 a check failed, 2 bad input, 130 interrupted."""

import argparse
import gc
import io
import json
import os
import sys
import textwrap
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

from advisor_runtime.utils.blame import line_in, summary
from advisor_runtime.utils.errors import InputError, notice, notice_os_error

from .check_command import run_checks
from .explaining import Asked
from .handover import hand_over
from .loading import UndecidedError
from .predicting import add_predict, add_reading, here, predict, reading_of, say_written
from .project import Project
from .training import train


def run(project: Project) -> NoReturn:
    """Be the whole program. The libraries hold no garbage, so the collector can pass them over."""
    try:
        hand_over(project, sys.argv[1:])
    except OSError as error:
        notice_os_error(error)
        sys.exit(2)
    gc.freeze()
    gc.set_threshold(50_000)
    code = main(project)
    gc.freeze()
    sys.exit(code)


def main(project: Project, arguments: list[str] | None = None) -> int:
    """Run one command and return its exit code."""
    options = _parser(project).parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the browser draws the text
    try:
        Asked.of(options).require(project.approach)
        project.ignore(_paths(options))
        code = int(options.run(project, options) or 0)
        print(end="", flush=True)  # the output may be a file on a full disk
        return code
    except UndecidedError as error:
        notice(str(error))
        return 1
    except InputError as error:
        line = error.__cause__ and line_in(project.package.parent, error.__cause__)
        notice(f"{error}\nIt failed at {line}" if line else str(error))
        return 2
    except BrokenPipeError:  # whoever read the output has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        notice_os_error(error)
        return 2
    except KeyboardInterrupt:
        notice("Interrupted. The last complete files are unchanged.")
        os._exit(130)  # a normal exit would wait for the fits that are still running
    except Exception as error:
        if not (line := line_in(project.package.parent, error)):
            raise
        notice(f"{line}\n{summary(error)}")
        return 2


def _paths(options: argparse.Namespace) -> list[Path]:
    """Every file that a command is given is data, to read or to write."""
    values = (value if isinstance(value, list) else [value] for value in vars(options).values())
    return [path for value in values for path in value if isinstance(path, Path)]


def _parser(project: Project) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {project.package.name}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("train", help="fit, evaluate, and write the model and reports")
    command.add_argument("--data", type=Path, help="a file or folder to use in place of the spec's")
    command.set_defaults(run=_train)

    if project.approach.predict:
        command = add_predict(commands, "add the model's columns to a file's rows", _predict)
        command.epilog = "OUT may also end in .parquet or, if IN is a folder, name a new folder."
        add_reading(command)

    command = commands.add_parser("check", help="run the checklist items that a program can decide")
    command.add_argument("--release", action="store_true", help="also fail on skips and open items")
    command.add_argument("--json", action="store_true", help="print the outcome as JSON")
    command.set_defaults(run=_check)

    project.add_commands(commands)
    return parser


def _train(project: Project, options: argparse.Namespace) -> None:
    result = train(project, options.data or project.data_path)
    print(*(textwrap.fill(paragraph, 96) for paragraph in result.verdict), sep="\n")
    print(f"\nReport: {project.reports / 'report.html'}")


def _predict(project: Project, options: argparse.Namespace) -> None:
    asked = Asked.of(options)
    rows = predict(project, options.source, options.out, here, asked, **reading_of(options))
    say_written(rows, options.out)


def _check(project: Project, options: argparse.Namespace) -> int:
    automatic, ticks = run_checks(project)
    everything = [*automatic, *ticks]
    failed = [c for c in everything if c.status == "fail" or (options.release and c.owed)]
    if options.json:
        outcome = {
            "passed": not failed,
            "release": options.release,
            "failed": [c.id for c in failed],
        }
        print(json.dumps(outcome | {"checks": [asdict(check) for check in everything]}, indent=2))
        return int(bool(failed))
    for check in [*automatic, *(tick for tick in ticks if tick in failed)]:
        print(f"{'FAIL' if check in failed else check.status:4}  {check.id:24}  {check.evidence}")
    done = sum(tick.status == "pass" for tick in ticks)
    print(f"\n{done} of {len(ticks)} items are signed off in checklists/.")
    goal = "Not ready to release" if options.release else "Failed"
    print(f"{goal}: {len(failed)} to fix." if failed else "No check failed.")
    return int(bool(failed))
