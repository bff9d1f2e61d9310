from pathlib import Path


def pytest_addoption(parser):
    parser.addoption("--host", choices=("app", "site"), help="leave out the other host's tests")
    parser.addoption("--site", type=Path, metavar="DIR", help="test this site, not a new build")


def _hosts_of(item):
    """Return the hosts that a test is run on, marked for, and chosen for."""
    run_on = getattr(item, "callspec", None) and item.callspec.params.get("host")
    marked = {mark.args[0] for mark in item.iter_markers("only_on")}
    return {run_on, *marked, item.config.getoption("--host")} - {None}


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if len(_hosts_of(item)) <= 1]
