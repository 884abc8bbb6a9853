"""Keeps the server to this machine, however it was started."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

ADDRESS = "127.0.0.1"


def _own_pages_only(app: ASGIApp) -> ASGIApp:
    """Refuses a socket that another site's page opens.

    Streamlit would too, but only after asking a service on the internet for this machine's address, and it
    has no setting against that.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        foreign = scope["type"] == "websocket" and _is_foreign(Headers(scope=scope))
        await (WebSocketClose() if foreign else app)(scope, receive, send)

    return guarded


def _is_foreign(headers: Headers) -> bool:
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")


MIDDLEWARE = [Middleware(_own_pages_only)]


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    """Runs before the first request is answered."""
    address = st.get_option("server.address")
    if address not in (ADDRESS, "localhost"):  # a flag or an environment variable outranks config.toml
        raise RuntimeError(f"corefviz has no log-in, so server.address must be {ADDRESS}, not {address}.")
    url = f"http://{address}:{st.get_option('server.port')}"
    print(f"corefviz is at {url} (Ctrl+C stops it)", flush=True)
    if not st.get_option("server.headless"):
        # Streamlit opens none for an `st.App`. In a thread, because opening a browser may wait for it.
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    yield
