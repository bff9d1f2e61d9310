"""The command `svm-explainer`."""

import argparse
import shlex
import sys
from importlib import import_module
from pathlib import Path

from streamlit.web import cli as streamlit

from .hosts.app_folder import APP
from .hosts.streamlit.addresses import EVERY_INTERFACE, local_addresses

OTHER_USES = """Any other option goes to Streamlit, as in --server.headless true.

other commands:
  svm-explainer site DIR       write the app as a static site
  svm-explainer mark FILE...   mark homework"""


def write_site(arguments: list[str]) -> None:
    from .hosts.site import build  # the app starts sooner without it

    parser = argparse.ArgumentParser(
        prog="svm-explainer site",
        description="Write the whole app as plain files, for any static host. This needs npm.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="new, empty, or an earlier site")
    folder = parser.parse_args(arguments).folder
    sys.path.insert(0, str(APP))
    print("Building the site. This takes a minute or two.", flush=True)
    try:
        build.write_site(import_module("pages").PAGES, folder)
    except (build.SiteError, OSError) as error:
        sys.exit(str(error))
    print(f"The site is in {folder}. To try it, run:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}")


def mark(arguments: list[str]) -> None:
    from .homework.command import mark_files

    parser = argparse.ArgumentParser(
        prog="svm-explainer mark",
        description="Mark hand-ins afresh from their answers, and print a CSV by student and "
        "problem. Damaged and duplicate ones are reported on standard error.",
        epilog="This is not exam security: anyone can type any name, and run this command.",
    )
    parser.add_argument(
        "files", metavar="FILE", nargs="+", type=Path, help="a file, folder or zip; - for input"
    )
    parser.add_argument(
        "--set", metavar="LINK", help="the set's link; default: the set that most students answered"
    )
    parser.add_argument(
        "-o", "--output", metavar="CSV", type=Path, help="write this file, which Excel reads best"
    )
    given = parser.parse_args(arguments)
    sys.exit(mark_files(given.files, given.set, given.output))


def serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="svm-explainer",
        description="See support vector machines and their duality.",
        epilog=OTHER_USES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next one that is free")
    parser.add_argument(
        "--lan", action="store_true", help="serve everyone on the local network, without a login"
    )
    parser.add_argument("--base-path", help="serve under this path, behind a proxy")
    if arguments and not arguments[0].startswith("-"):  # Streamlit would ignore it, and start
        parser.error(f"there is no command {arguments[0]!r}. The commands are site and mark.")
    given, for_streamlit = parser.parse_known_args(arguments)
    options = {"server.port": given.port, "server.baseUrlPath": given.base_path}
    if given.lan:
        # With its address named, Streamlit prints it and does not look up the public one.
        best = next((address.ip for address in local_addresses()), "localhost")
        options |= {"server.address": EVERY_INTERFACE, "browser.serverAddress": best}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    streamlit.main(["run", str(APP / "app.py"), *flags, *for_streamlit], prog_name="streamlit")


def main() -> None:
    if sys.argv[1:2] == ["site"]:
        write_site(sys.argv[2:])
    elif sys.argv[1:2] == ["mark"]:
        mark(sys.argv[2:])
    else:
        serve(sys.argv[1:])


if __name__ == "__main__":
    main()
