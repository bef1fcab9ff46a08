"""`nmt app`, and what a visitor may do."""

import os
import socket

import pytest
import streamlit as st
from streamlit.runtime.context import ContextProxy
from test_page import app, heatmaps
from toy import ROOT

from nmt.runs import catalogue
from nmt.storage import store
from nmt.ui import server
from nmt.ui.shared import access, models

LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}


@pytest.fixture
def served(monkeypatch):
    calls = []
    monkeypatch.setattr(server, "serve", lambda *arguments: calls.append(arguments))
    monkeypatch.setattr(os, "environ", os.environ.copy())
    return calls


@pytest.mark.parametrize(
    ("address", "headers", "allowed"),
    [
        ("127.0.0.1", LOCAL, True),
        ("::1", {"Host": "[::1]:8501"}, True),
        ("0.0.0.0", LOCAL, False),
        ("192.0.2.7", LOCAL, False),
        (None, LOCAL, False),  # started without the project's settings: every interface
        ("127.0.0.1", LOCAL | {"Host": "class.example"}, False),
        ("127.0.0.1", LOCAL | {"Origin": "https://class.example"}, False),
        ("127.0.0.1", LOCAL | {"X-Forwarded-For": "127.0.0.1"}, False),
    ],
)
def test_who_may_change_things(monkeypatch, address, headers, allowed):
    monkeypatch.setattr(ContextProxy, "headers", headers)
    monkeypatch.setattr(st, "get_option", {"server.address": address}.get)
    assert access.may_change() == allowed
    monkeypatch.setenv("NMT_ALLOW_TRAINING", "1")
    assert access.may_change()


def test_a_visitor_translates_and_has_no_widget_that_changes_anything(toy, monkeypatch):
    monkeypatch.setattr(st, "get_option", {"server.address": "0.0.0.0"}.get)
    test = app()
    assert heatmaps(test) and not test.selectbox and not test.exception
    assert [button.key for button in test.button] == ["swap"]  # which changes this tab alone
    models.act(catalogue.use, "toy")
    models.act(catalogue.delete, "toy")
    assert store.active() == "zh-en" and toy.exists()


def test_a_classroom_on_loopback_has_only_visitors(nmt, served):
    assert access.may_change() and nmt("app", "--classroom", "127.0.0.1")[0] == 0
    assert not access.may_change() and "--server.maxUploadSize=0" in served[0][1]


def test_the_default_is_the_projects_own_settings(nmt, served):
    assert nmt("app")[0] == 0 and served == [(ROOT / "streamlit_app.py", [])]


def test_the_classroom_flag_names_the_address_and_the_hosts(nmt, served):
    assert nmt("app", "--classroom", "127.0.0.1", "teacher.example", "--allow-training")[0] == 0
    [(_, flags)] = served
    assert {"--server.address=127.0.0.1", "--server.allowedHosts=teacher.example"} <= set(flags)
    assert os.environ["NMT_ALLOW_TRAINING"] == "1"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--classroom 0.0.0.0", "name or address that visitors will type"),
        ("--classroom 127.0.0.1 http://a.example", "no http://"),
        ("--classroom 127.0.0.1 a.example:80", "or port"),
        ("--port 70000", "from 1 to 65535"),
        ("--port {taken}", "Cannot listen on 127.0.0.1, port"),
    ],
)
def test_a_bad_flag_gets_one_line(nmt, served, flags, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, notes = nmt("app", *flags.format(taken=taken.getsockname()[1]).split())
    assert code == 1 and cause in notes and notes.count("\n") == 1 and not served
