"""The student's server: its port, its token and whom it listens to."""

import json
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from aurora.errors import AuroraError
from autograder import loopback
from tests.browser.driver import serve


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_busy_port_gets_a_plain_message(tmp_path, busy_port):
    command = [sys.executable, "-m", "autograder", "study", tmp_path / "c", f"--port={busy_port}"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Erro: A porta {busy_port} já está em uso.")
    assert not (tmp_path / "c").exists()


def test_with_no_wish_a_busy_port_is_passed_over(busy_port, monkeypatch):
    free = loopback.choose_port(None)
    monkeypatch.setattr(loopback, "USUAL_PORTS", [busy_port, free])
    assert loopback.choose_port(None) == free != 0
    monkeypatch.setattr(loopback, "USUAL_PORTS", [busy_port])
    assert loopback.choose_port(None) == 0


@pytest.mark.parametrize("port", [-1, 65536])
def test_an_impossible_port(port):
    with pytest.raises(AuroraError, match="não existe"):
        loopback.choose_port(port)


def test_the_users_jupyter_configuration_cannot_drop_the_token(tmp_path, monkeypatch):
    config = {"IdentityProvider": {"token": ""}, "ServerApp": {"base_url": "/outro/"}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(config), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    fetch = build_opener(ProxyHandler({})).open
    with serve(tmp_path / "curso") as server:
        address = urlsplit(server.url)
        assert address.hostname == "127.0.0.1"
        with pytest.raises(HTTPError, match="403"):
            fetch(f"http://{address.netloc}/api/contents")
        with fetch(f"http://{address.netloc}/api/contents?{address.query}") as response:
            assert "agentes" in [entry["name"] for entry in json.load(response)["content"]]
    assert server.process.returncode == 0 or sys.platform == "win32"
