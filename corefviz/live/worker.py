"""A second process, for the models. In a thread they would hold the GIL against every repaint.

Each call has a connection of its own and a thread in the worker, and hanging up cancels it.
"""

import atexit
import gc
import os
import signal
import subprocess
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from secrets import token_hex
from typing import Any, Concatenate, Literal, ParamSpec, TypeAlias, TypeVar, get_type_hints

import msgspec

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.progress import Progress

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_Kind: TypeAlias = Literal["progress", "warning", "error", "fault", "result"]

# Python's collector would otherwise walk a novel's million objects again and again.
ALLOCATIONS_A_COLLECTION = 50_000
_WATCH_SECONDS = 0.1


class _Worker:
    """Started when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[str] | None = None
        self._lock, self._address, self._secret = threading.Lock(), "", token_hex()
        atexit.register(self.stop)

    def connect(self) -> Connection:
        with self._lock:
            if self.process is None or self.process.poll() is not None:
                self.stop()
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
                assert self.process.stdout
                print(self._secret, file=self.process.stdin, flush=True)
                self._address = self.process.stdout.readline().strip()
            return Client(self._address, authkey=self._secret.encode())

    def stop(self) -> None:
        if self.process:
            self.process.communicate()


worker = _Worker()


def call(
    function: Callable[Concatenate[Progress, Arguments], Result],
    progress: Progress,
    *arguments: Arguments.args,
    **_: Arguments.kwargs,
) -> Result:
    """Calls it in the worker. Its arguments and result cross as MessagePack, read by their annotations."""
    request = msgspec.msgpack.encode((function.__module__, function.__name__, arguments))
    report = "Loading the models", 0.0
    try:
        with worker.connect() as connection:
            connection.send_bytes(request)
            while True:
                if connection.poll(_WATCH_SECONDS):
                    kind, value = msgspec.msgpack.decode(
                        connection.recv_bytes(), type=tuple[_Kind, msgspec.Raw]
                    )
                    if kind == "result":
                        result: Result = msgspec.msgpack.decode(
                            value, type=get_type_hints(function)["return"]
                        )
                        return result
                    said = msgspec.msgpack.decode(value)
                    if kind == "progress":
                        report = said
                    elif kind == "warning":
                        warnings.warn(said, CorefvizWarning, stacklevel=2)
                    else:
                        raise CorefvizError(said) if kind == "error" else RuntimeError(said)
                progress(*report)
    except (EOFError, OSError) as error:
        raise CorefvizError("The models stopped, perhaps for lack of memory. Try again.") from error


_caller = threading.local()


def _say(kind: _Kind, value: object, connection: Connection) -> None:
    connection.send_bytes(msgspec.msgpack.encode((kind, value)))


def _answer(connection: Connection) -> None:
    _caller.connection = connection
    with connection, suppress(EOFError, OSError):  # the caller has hung up
        try:
            module, name, data = msgspec.msgpack.decode(
                connection.recv_bytes(), type=tuple[str, str, list[msgspec.Raw]]
            )
            function = getattr(import_module(module), name)
            _, *kinds, _ = get_type_hints(function).values()
            arguments = [
                msgspec.msgpack.decode(raw, type=kind) for raw, kind in zip(data, kinds, strict=True)
            ]
            result = function(lambda *report: _say("progress", report, connection), *arguments)
        except CorefvizError as error:
            _say("error", str(error), connection)
        except Exception:
            _say("fault", traceback.format_exc(), connection)
        else:
            _say("result", result, connection)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the app to answer
    gc.set_threshold(ALLOCATIONS_A_COLLECTION)
    if sys.platform != "win32":
        os.nice(5)  # where cores are few, the page goes first
    show_here = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, CorefvizWarning) and hasattr(_caller, "connection"):
            _say("warning", str(message), _caller.connection)
        else:
            show_here(message, category, *where, **more)

    def accept(listener: Listener) -> None:
        while True:
            with suppress(AuthenticationError, EOFError, ConnectionError):
                threading.Thread(target=_answer, args=(listener.accept(),), daemon=True).start()

    warnings.showwarning = show
    warnings.simplefilter("always", CorefvizWarning)
    listener = Listener(authkey=input().encode())
    print(listener.address, flush=True)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads the pipe any more
    threading.Thread(target=accept, args=(listener,), daemon=True).start()
    sys.stdin.read()  # ends with the app, however that is stopped
    atexit._run_exitfuncs()  # removes the socket
    os._exit(0)  # without waiting for work under way


if __name__ == "__main__":
    _serve()
