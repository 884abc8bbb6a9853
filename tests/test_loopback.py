"""The real server, started each way, with mocks in place of Streamlit's look-ups and of the browser."""

import asyncio
import os
import socket
import subprocess
import sys
from http.client import HTTPConnection

import psutil
import pytest
import streamlit as st

from corefviz.site_files import SITE
from corefviz.ui import loopback

MOCKED = """
import runpy, sys, webbrowser
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("looked up", flush=True)
webbrowser.open = lambda url: print("opened", url, flush=True)
del sys.argv[0]
runpy.run_module(sys.argv[0], run_name="__main__")
"""
STREAMLIT = ("streamlit", "run", str(SITE / "app.py"), "--server.headless=false", "--server.port")


def handshake(port, origin):
    headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Origin": origin}
    headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A" * 22 + "=="}
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", "/_stcore/stream", headers=headers)
    with connection.getresponse() as response:
        return response.status


@pytest.mark.parametrize("command", [("corefviz", "--port"), STREAMLIT], ids=lambda command: command[0])
def test_from_any_folder_it_serves_its_own_pages_on_loopback_and_looks_nothing_up(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen(
        [sys.executable, "-c", MOCKED, *command, str(port)],
        cwd=tmp_path,
        env=os.environ | {"HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert f"opened {url}\n" in server.stdout
            sockets = psutil.Process(server.pid).net_connections()
            assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
            origins = (url, "https://elsewhere.invalid", "null", "http://127.0.0.1:1")
            statuses = [handshake(port, origin) for origin in origins]
        finally:
            server.kill()
        assert "looked up" not in server.stdout.read()
    assert statuses == [101, 403, 403, 403]


def test_it_will_not_start_on_another_address(monkeypatch):
    monkeypatch.setattr(st, "get_option", {"server.address": "0.0.0.0"}.get)
    with pytest.raises(RuntimeError, match=r"must be 127\.0\.0\.1"):
        asyncio.run(loopback.lifespan(None).__aenter__())
