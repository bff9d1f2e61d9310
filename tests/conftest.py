"""Chooses the hosts that a browser test runs on, and which of the two targets runs a test."""

from pathlib import Path

import pytest

BROWSER_TESTS = Path(__file__).parent / "browser"
# These test what a page shows and does, which no host changes. Each would start the site's Python
# anew, so the site gets only those marked `core` or `site_too`, or all with `--host site`.
ALIKE_ON_BOTH_HOSTS = (
    "course",
    "test_classroom.py",
    "test_exercises.py",
    "test_keys_and_touch.py",
    "test_playground.py",
    "test_table.py",
)


def pytest_addoption(parser):
    parser.addoption("--host", choices=("app", "site"), help="all this host's tests, and no others")
    parser.addoption("--site", type=Path, metavar="DIR", help="test this site, not a new build")


def _hosts_of(item):
    """Return the hosts that a test is run on and marked for."""
    run_on = getattr(item, "callspec", None) and item.callspec.params.get("host")
    marked = {mark.args[0] for mark in item.iter_markers("only_on")}
    return {run_on, *marked} - {None}


def _only_repeats_the_app(item):
    if "site" not in _hosts_of(item) or not item.path.is_relative_to(BROWSER_TESTS):
        return False
    is_alike = item.path.relative_to(BROWSER_TESTS).parts[0] in ALIKE_ON_BOTH_HOSTS
    return is_alike and not any(map(item.get_closest_marker, ("core", "site_too", "only_on")))


def _is_left_out(item, chosen_host):
    if chosen_host:
        return bool(_hosts_of(item) - {chosen_host})
    return len(_hosts_of(item)) > 1 or _only_repeats_the_app(item)


def _is_in_the_rest(item):
    """`make test-rest` runs these, and `make test` runs every other test."""
    if getattr(item, "callspec", None) and item.callspec.params.get("mode") == "uncompiled":
        return True  # That is the site's engine.
    is_core = item.get_closest_marker("core") and "site" not in _hosts_of(item)
    return item.path.is_relative_to(BROWSER_TESTS) and not is_core


@pytest.hookimpl(tryfirst=True)  # before -m reads the markers
def pytest_collection_modifyitems(config, items):
    host = config.getoption("--host")
    left_out = {item for item in items if _is_left_out(item, host)}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
    for item in filter(_is_in_the_rest, items):
        item.add_marker("rest")
