"""Who may train, upload, delete and change the active model."""

import os
from urllib.parse import urlsplit

import streamlit as st

from nmt.config import CLASSROOM, LOOPBACK, OPEN_TRAINING
from nmt.errors import NmtError
from nmt.locale import Message

VISITOR = Message(
    "This server is shared. You can translate and use the lab, but not train, upload, delete or "
    "change the model."
)
_PROXY_HEADERS = "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip"


def may_change() -> bool:
    """Only on a server that no other machine can reach, unless whoever started it says so.

    A client's address proves nothing: through a proxy or a tunnel, every visitor's is loopback.
    """
    if os.environ.get(OPEN_TRAINING) == "1":
        return True
    if os.environ.get(CLASSROOM) == "1":
        return False
    headers, address = st.context.headers, st.get_option("server.address")
    if not (headers or address):  # Streamlit's AppTest: there is no server
        return True
    named = f"//{headers.get('Host', 'localhost')}", headers.get("Origin", "//localhost")
    return (
        address in LOOPBACK
        and all(urlsplit(url).hostname in LOOPBACK for url in named)
        and not any(name in headers for name in _PROXY_HEADERS)
    )


def check() -> None:
    if not may_change():
        raise NmtError(VISITOR)
