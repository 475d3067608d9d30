"""The commands. Exit codes: 0 done, 1 a failed check or a conflict, 2 bad input, 130 stopped."""

import functools
import json
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from advisor.diagnosis.advice import Advice, advise, require_no_assumptions
from advisor.diagnosis.consistency import require_columns
from advisor.generate.private_data import ignore_data
from advisor.interview import display
from advisor.profiling.profile import current_profile
from advisor.spec.document import spec_text
from advisor.spec.naming import DEFAULT
from advisor_runtime.utils.errors import InputError, notice, notice_os_error
from advisor_runtime.utils.files import write_text

from . import examples
from .session import Sources, answered

app = typer.Typer(
    help="From a problem, and perhaps a file, to the right kind of machine learning and a project "
    "that runs. Start with: advisor new my-project",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Answers = Annotated[
    list[Path] | None,
    typer.Option(
        "--answers",
        metavar="FILE",
        help="An answers file or a spec; later ones win. Nothing is asked.",
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="FILE",
        help="A table (CSV, Excel, Parquet, ...), CoNLL, a database, or a folder of tables or "
        "pictures.",
    ),
]
Sets = Annotated[
    list[str] | None, typer.Option("--set", metavar="ID=VALUE", help="One answer; wins over files.")
]
Packs = Annotated[
    list[Path] | None,
    typer.Option(
        "--pack", metavar="DIR", help="Your organisation's questions, risks and checklist items."
    ),
]
Example = Annotated[
    str | None,
    typer.Option(
        "--example", metavar="NAME", help=f"A worked example: {', '.join(examples.names())}."
    ),
]
Strict = Annotated[bool, typer.Option("--strict", help="Refuse to assume anything.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(version("paradigm-advisor"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def command(function: Callable[..., int | None]) -> Callable[..., None]:
    """Register a command. Bad input ends in one message and an exit code, never a traceback."""

    @functools.wraps(function)
    def guarded(**options: Any) -> None:
        try:
            code = function(**options) or 0
        except InputError as error:
            notice(str(error))
            code = 2
        except BrokenPipeError:
            raise
        except OSError as error:
            notice_os_error(error)
            code = 2
        except (KeyboardInterrupt, EOFError):
            code = 130
        raise typer.Exit(code)

    return app.command(function.__name__.removesuffix("_command"))(guarded)


def _print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


@command
def new(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new folder, or an existing repository.")
    ],
    answers: Answers = None,
    data: Data = None,
    sets: Sets = None,
    example: Example = None,
    packs: Packs = None,
    run: Annotated[
        bool,
        typer.Option(
            "--run", help="Also install the project in its own environment, and train it."
        ),
    ] = False,
    strict: Strict = False,
    as_json: Json = False,
) -> int:
    """Diagnose a problem and write a project for it."""
    from advisor.generate.hosting import Host, project_folder
    from advisor.generate.placing import place, require_room
    from advisor.generate.rendering import host_command, render, vendored

    require_room(folder)
    sources = Sources(answers or [], sets or [], data, packs or [], example)
    with answered(sources, "new", folder, may_ask=not strict) as (stated, profile):
        folder = project_folder(folder, stated.answers)
        sample = examples.own_data(stated.answers.get("data"))
        if sample:
            stated.put("data", f"data/{sample.name}", "--example", folder)
        advice = advise(stated, profile, folder, folder.resolve().name)
        spec, starter = advice.spec, advice.state.starter
        require_columns(advice.state)
        if strict:
            require_no_assumptions(spec)
        require_room(folder, spec.package if starter else None)
        files = render(advice, host=(host := Host.around(folder)))
        copies = examples.copies(sample) if sample else {}
        placed = place(folder, files, copies | (wheels := vendored(advice, host)))
        ignore_data(advice, folder)
    for name, aside in placed.items():
        notice(f"{name} was already there, so ours is beside it as {aside}.")
    adding = host_command(host, advice, files) if host and starter else None
    for remark in host.remarks(spec.package) if host and starter else ():
        notice(remark)
    if as_json:
        written = sorted([*(placed.get(name, name) for name in files), *wheels])
        _print_json(
            {"folder": str(folder), "files": written, "has_code": bool(starter), **spec.plain()}
            | ({"add_dependencies": adding} if adding else {})
        )
    else:
        typer.echo(display.diagnosis_text(spec, stated.knowledge))
        steps = host.steps(adding) if host and adding else None
        typer.echo(_next_steps(advice, folder, placed.get("README.md", "README.md"), run, steps))
    if run and starter:
        from advisor.generate.running import install_and_train

        return install_and_train(folder, spec.package, sys.stderr if as_json else None)
    return 0


def _next_steps(
    advice: Advice, folder: Path, readme: str, run: bool, in_host: list[str] | None
) -> str:
    state, package = advice.state, advice.spec.package
    if not state.approach.trains:
        return f"\nWrote a decision memo, and no code, to {folder / readme}."
    if not state.starter:
        what = f"{state.approach.id} on {state.values['data_kind']} data"
        text = (
            f"Wrote the spec and checklists to {folder}. There is no code: the advisor has no "
            f"starter for {what} yet."
        )
        return "\n" + display.wrap(text)
    lines = [display.heading(f"Wrote the project to {folder}, as the package {package}.")]
    if state.starter.reads_table and "data" not in state.values:
        lines.append("With no data file, it trains on a made-up sample.")
    steps = [f"cd {shlex.quote(str(folder))}", "python -m venv .venv && . .venv/bin/activate"]
    steps = [*(in_host or [*steps, "python -m pip install -e ."]), f"python -m {package} train"]
    readme = str(folder / readme) if in_host else readme
    return "\n".join(
        lines if run else [*lines, f"Next ({readme} has the rest):", *(f"  {s}" for s in steps)]
    )


@command
def advise_command(
    answers: Answers = None,
    data: Data = None,
    sets: Sets = None,
    example: Example = None,
    packs: Packs = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--out", metavar="FILE", help="Save the spec.")
    ] = None,
    strict: Strict = False,
    as_json: Json = False,
) -> None:
    """Diagnose a problem, without writing a project."""
    folder = out.parent if out else Path()
    if (
        out
        and out.exists()
        and not (out.is_file() and b"spec_version" in out.read_bytes()[:2_000])
        and out.stat().st_size
    ):
        raise InputError(f"{out} exists and is not a spec, so it is kept. Give -o another name.")
    if out and out.name == "spec.yaml" and (folder / ".advisor").exists():
        raise InputError(
            f"{out} belongs to a project. To change it, run `advisor update {folder}`."
        )
    sources = Sources(answers or [], sets or [], data, packs or [], example)
    with answered(sources, "advise", folder, may_ask=not strict) as (stated, profile):
        spec = advise(stated, profile, folder, stated.package or DEFAULT).spec
        if strict:
            require_no_assumptions(spec)
        if out:
            write_text(out, spec_text(spec.plain()))
            notice(f"Saved the spec to {out}.")
    if as_json:
        _print_json(spec.plain())
    else:
        typer.echo(display.diagnosis_text(spec, stated.knowledge))


@command
def inspect(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table, or raw records.")],
    answers: Answers = None,
    sets: Sets = None,
    as_json: Json = False,
) -> None:
    """Say what a data file shows about the problem. Add --set target=COLUMN."""
    from .inspect import inspection, inspection_json

    profile, messages = inspection(Sources(answers or [], sets or [], file).stated())
    if as_json:
        _print_json(inspection_json(profile, messages))
    else:
        typer.echo(display.inspection_text(profile, messages))


@command
def explain(
    term: Annotated[
        list[str] | None, typer.Argument(metavar="TERM", help="Leave it out for a list.")
    ] = None,
    answers: Answers = None,
    sets: Sets = None,
    packs: Packs = None,
) -> None:
    """Teach an approach, question, risk or idea; with answers, say whether it fits."""
    from . import explain as explaining

    stated = Sources(answers or [], sets or [], None, packs or []).stated()
    advice = (
        advise(stated, current_profile(stated, reread=False), Path()) if stated.answers else None
    )
    knowledge = stated.knowledge
    typer.echo(
        explaining.explain(" ".join(term), knowledge, advice)
        if term
        else explaining.index(knowledge)
    )


@command
def update(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")] = Path(),
    answers: Answers = None,
    data: Data = None,
    sets: Sets = None,
    packs: Packs = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the diff and write nothing.")
    ] = False,
    strict: Strict = False,
) -> int:
    """Re-render a project after a changed answer or a newer advisor, keeping your edits."""
    from advisor.generate.hosting import only_project
    from advisor.generate.rendering import SPEC
    from advisor.update.updating import Update

    from .update_summary import summarise

    folder = only_project(folder)
    if not (folder / SPEC).is_file():
        raise InputError(
            f"{folder} has no {SPEC}. Name the project's folder, or start one with `advisor new`."
        )
    own = Sources([folder / SPEC], packs=packs or []).stated()
    if own.package is None:
        raise InputError(
            f"{folder / SPEC} is not an advisor spec: it lacks `spec_version` or `package`."
        )
    stated = Sources([folder / SPEC, *(answers or [])], sets or [], data, packs or []).stated()
    moved = stated.answers.get("data") != own.answers.get("data")
    stated.profile = None if moved else own.profile
    advice = advise(stated, current_profile(stated, reread=bool(data)), folder, package=own.package)
    require_columns(advice.state)
    if strict:
        require_no_assumptions(advice.spec)
    planned = Update.of(folder, advice)
    if not dry_run:
        planned.carry_out()
        ignore_data(advice, folder, own.answers)
    return summarise(planned, dry_run)


@command
def questions(
    schema: Annotated[bool, typer.Option("--schema", help="Print its JSON Schema.")] = False,
    diagram: Annotated[
        bool, typer.Option("--diagram", help="Print the decision tree in Mermaid.")
    ] = False,
    packs: Packs = None,
) -> None:
    """Print a commented answers file to fill in."""
    from advisor.knowledge.tables import with_packs

    from . import questions as reference

    if schema and diagram:
        raise InputError("--schema and --diagram print different things. Give one of them.")
    knowledge = with_packs(packs or [])
    if schema:
        _print_json(reference.json_schema(knowledge))
    else:
        typer.echo(reference.diagram(knowledge) if diagram else reference.answers_file(knowledge))
