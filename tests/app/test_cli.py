import socket
import sys
import tomllib
from types import SimpleNamespace as Entry

import pytest

from svm_explainer import cli


@pytest.fixture
def run(monkeypatch):
    """Return what the command would hand to Streamlit."""
    calls = []
    monkeypatch.setattr(cli.streamlit, "main", lambda arguments, **_: calls.append(arguments))
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "a-vpn": "10.8.0.2"}
    interfaces |= {"eth0": "169.254.3.4", "eth1": "192.0.2.99", "wlan0": "192.0.2.7"}
    entries = {k: [Entry(family=socket.AF_INET, address=ip)] for k, ip in interfaces.items()}
    states = {name: Entry(isup=name != "eth1", flags="") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)

    def with_options(*options):
        monkeypatch.setattr(sys, "argv", ["svm-explainer", *options])
        cli.main()
        return calls[-1]

    return with_options


def test_by_default_it_stays_on_loopback_and_asks_nothing(run):
    assert run() == ["run", str(cli.APP / "app.py")]
    config = tomllib.loads((cli.APP / ".streamlit" / "config.toml").read_text("utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["server"]["showEmailPrompt"] is False
    assert config["browser"]["gatherUsageStats"] is False


def test_a_mistyped_command_is_refused_and_starts_no_server(run, capsys):
    with pytest.raises(SystemExit):
        run("marks", "week3.zip")
    assert "no command 'marks'" in capsys.readouterr().err


def test_lan_serves_the_network_and_names_the_local_address(run):
    assert run("--lan", "--port", "9000", "--server.headless", "true")[2:] == [
        "--server.port=9000",
        "--server.address=0.0.0.0",
        "--browser.serverAddress=192.0.2.7",
        "--server.headless",
        "true",
    ]
