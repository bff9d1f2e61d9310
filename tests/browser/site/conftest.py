import pytest

from tests.browser.static_host import StaticHost


@pytest.fixture
def server(site):
    """Each test has its own, which it may slow down or stop."""
    with StaticHost(site) as host:
        yield host
