"""`nmt app`."""

import os
import socket
from argparse import Namespace
from typing import Any

from nmt.cli.output import note
from nmt.config import CLASSROOM, LOOPBACK, OPEN_TRAINING
from nmt.errors import NmtError
from nmt.paths import bundled

_EVERYWHERE = "0.0.0.0", "::"


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("app", help="open the page")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument(
        "--classroom",
        nargs="+",
        metavar=("ADDRESS", "HOST"),
        help="let others in: the address of this machine to listen on, then any other names that "
        "they will type. They can translate and use the lab",
    )
    parser.add_argument(
        "--allow-training",
        action="store_true",
        help="let every visitor train, upload, delete and change the active model too",
    )
    parser.set_defaults(run=_app)


def _app(options: Namespace) -> None:
    from nmt.ui.server import serve

    address, *names = options.classroom or ["127.0.0.1"]
    flags = [f"--server.port={options.port}"] if options.port else []
    if options.allow_training:
        os.environ[OPEN_TRAINING] = "1"
    if options.classroom:
        hosts = [*names, *[address] * (address not in _EVERYWHERE)]
        if not hosts:
            raise NmtError(f"After {address}, give the name or address that visitors will type.")
        if bad := next((h for h in names if "/" in h or h.count(":") == 1), None):
            raise NmtError(f"Give the host's name alone, with no http:// or port, not {bad}.")
        flags += [f"--server.address={address}", f"--browser.serverAddress={hosts[0]}"]
        flags += [f"--server.allowedHosts={host}" for host in (*hosts, *LOOPBACK)]
        os.environ[CLASSROOM] = "1"
        if os.environ.get(OPEN_TRAINING) == "1":
            note("Every visitor can train, upload, delete and change the active model.")
        else:  # Streamlit would take a file that no page asked for
            flags.append("--server.maxUploadSize=0")
    _check_listening(address, options.port)
    serve(bundled("streamlit_app.py"), flags)


def _check_listening(address: str, port: int | None) -> None:
    """Streamlit would show a traceback."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    if port is not None and not 0 < port < 2**16:
        raise NmtError(f"The port must be from 1 to 65535, not {port}.")
    try:
        socket.create_server((address, port or 0), family=family).close()
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise NmtError(
            f"Cannot listen on {address}{f', port {port}' * bool(port)}: {cause}."
        ) from error
