"""The command `svm-explainer`."""

import argparse
from pathlib import Path

from streamlit.web import cli as streamlit

from .hosts.streamlit.addresses import EVERY_INTERFACE, local_addresses

PACKAGE = Path(__file__).parent
# A wheel carries the site inside the package; a checkout has it beside the package.
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="svm-explainer",
        description="See support vector machines and their duality.",
        epilog="Any other option goes to Streamlit, as in --server.headless true.",
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next one that is free")
    parser.add_argument(
        "--lan", action="store_true", help="serve everyone on the local network, without a login"
    )
    parser.add_argument("--base-path", help="serve under this path, behind a proxy")
    given, for_streamlit = parser.parse_known_args()
    options = {"server.port": given.port, "server.baseUrlPath": given.base_path}
    if given.lan:
        # With its address named, Streamlit prints it and does not look up the public one.
        best = next((address.ip for address in local_addresses()), "localhost")
        options |= {"server.address": EVERY_INTERFACE, "browser.serverAddress": best}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    streamlit.main(["run", str(SITE / "app.py"), *flags, *for_streamlit], prog_name="streamlit")


if __name__ == "__main__":
    main()
