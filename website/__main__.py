"""The authors' commands, which the Makefile calls: `python -m website --help` lists them."""

import argparse
import errno
import gc
import subprocess
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import watchfiles
lazy from jupyter_book.sphinx import build_sphinx

from website import serve
from website.serve import SITE
lazy from website import pdf
lazy from website.sync import rewrite

ROOT = Path(__file__).parent.parent
SLOW_LIBRARIES = """
    jupyter_book.sphinx myst_nb.sphinx_ext sphinx.builders.html sphinx.builders.latex sphinx_book_theme
    pydata_sphinx_theme sphinxcontrib.bibtex sphinx_design nbclient bs4 numpy.random
"""
WATCHED = ("chapters", "logreg", "website", "_config.yml", "_toc.yml")


def build() -> bool:
    """Build the site, or whatever part of it is out of date. A warning counts as a failure."""
    gc.set_threshold(100_000)  # Sphinx makes many objects and frees few, so collecting is wasted.
    problem = build_sphinx(
        ROOT,
        SITE,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides={
            "external_toc_path": (ROOT / "_toc.yml").as_posix(),
            "latex_individualpages": False,
        },
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    return not problem


def sync() -> None:
    """Bring every notebook into the form in which it is committed."""
    for path in sorted((ROOT / "chapters").glob("*.ipynb")):
        if rewrite(path):
            print(f"Updated {path.name}")


def print_book() -> None:
    """Print the built site as one PDF."""
    pdf.write(SITE, SITE.parent / "book.pdf")
    print("The book is in _build/book.pdf")


def wait_for_a_save() -> None:
    """Import the slow libraries, but nothing that an author edits, and wait for `watch` to say go."""
    with suppress(KeyboardInterrupt):
        for library in SLOW_LIBRARIES.split():
            import_module(library)
        if sys.stdin.read():
            return
    sys.exit()


def next_builder() -> subprocess.Popen[bytes]:
    """Each build needs a new process, which has not imported the package as it was before the edit."""
    command = [sys.executable, "-m", "website", "build", "--wait"]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE)


def build_with(builder: subprocess.Popen[bytes]) -> None:
    """Tell a waiting builder to go, and say how it went."""
    start = time.perf_counter()
    builder.communicate(b"go")
    if builder.returncode:
        print("The build failed. Mend the fault above, and save again.", flush=True)
    else:
        print(f"Built in {time.perf_counter() - start:.1f} s. Reload the page.", flush=True)


def watch() -> None:
    """Build now, and again whenever a source is saved."""
    ignored = [*watchfiles.DefaultFilter.ignore_dirs, ".ipynb_checkpoints"]
    sources_only = watchfiles.DefaultFilter(
        ignore_dirs=ignored,
        ignore_entity_patterns=[r"^\.", r"~$", r"^logreg-progress"],
    )
    paths = [ROOT / name for name in WATCHED]
    # The first timeout starts the first build, by which time no save can be missed.
    saves = watchfiles.watch(
        *paths, watch_filter=sources_only, rust_timeout=200, yield_on_timeout=True
    )
    builder = next_builder()
    for number, changes in enumerate(saves):
        if changes or number == 0:
            build_with(builder)
            builder = next_builder()


def show(port: int, watching: bool) -> None:
    """Serve the site until Ctrl+C."""
    try:
        with serve.in_background(SITE, port) as address, suppress(KeyboardInterrupt):
            print(f"The course is at {address} (Ctrl+C stops it)", flush=True)
            if watching:
                watch()
            while True:
                time.sleep(3600)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        sys.exit(f"Port {port} is in use. Stop what uses it, or run: make serve PORT={port + 1}")


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(prog="python -m website")
    commands = parser.add_subparsers(dest="command", required=True)
    building = commands.add_parser("build", help="build the site in _build/html")
    building.add_argument("--wait", action="store_true", help=argparse.SUPPRESS)
    for name, about in {
        "serve": "build it and serve it",
        "watch": "serve it, and rebuild on save",
    }.items():
        commands.add_parser(name, help=about).add_argument("--port", type=int, default=8000)
    commands.add_parser("pdf", help="build it, and print it as _build/book.pdf")
    commands.add_parser("sync", help="write the notebooks' stub cells and tags, and strip outputs")
    chosen = parser.parse_args()

    # nbformat's validator would spend 1.6 s importing this optional checker of web addresses, which
    # notebooks do not need. That is why the imports above are lazy: they happen after this line.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    if chosen.command == "build" and chosen.wait:
        wait_for_a_save()
    if chosen.command == "sync":
        sync()
    elif chosen.command == "watch":
        show(chosen.port, watching=True)
    elif not build():
        sys.exit(1)
    elif chosen.command == "pdf":
        print_book()
    elif chosen.command == "serve":
        show(chosen.port, watching=False)


if __name__ == "__main__":
    main()
