"""The public demo of the manual, through a real nginx on loopback."""

import re
import shutil
import subprocess

import pytest
from browsing import free_port, listening, server, translate, translation
from playwright.sync_api import expect
from toy import ROOT, wait_for

from nmt.storage import store
from nmt.ui.shared.access import VISITOR

pytestmark = pytest.mark.slow
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@pytest.fixture
def proxy(tmp_path):
    """The ports outside and inside, with the manual's own `location` between them."""
    if not NGINX:
        pytest.skip("nginx is not installed")
    outside, inside = free_port(), free_port()
    manual = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("8501", str(inside))
    folders = (f"{n}_temp_path {tmp_path};" for n in "client_body proxy fastcgi uwsgi scgi".split())
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {' '.join(folders)} "
        f"server {{ listen 127.0.0.1:{outside}; {location} }} }}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as process:
        try:
            wait_for(lambda: listening(outside), 20)
            yield outside, inside
        finally:
            process.kill()


def test_a_visitor_translates_uses_the_lab_and_can_change_nothing(page, home, tiny, proxy):
    outside, inside = proxy
    before = sorted(home.rglob("*"))
    flags = f"--port={inside}", "--classroom", "127.0.0.1", "class.localhost"
    with server(inside, home, "nmt", "app", *flags):
        page.goto(f"http://class.localhost:{outside}/?lab=trust&model=zh-en")
        expect(page.locator(".heatmaplayer image")).to_have_count(3)
        translate(page, "我喜欢猫。")
        expect(translation(page)).to_have_text("I like cats.")
        # A teacher at the server's own address sees the same.
        for host in (f"class.localhost:{outside}", f"127.0.0.1:{inside}"):
            page.goto(f"http://{host}/training")
            expect(translation(page)).to_be_visible()
            expect(page.get_by_test_id("stSidebar")).to_contain_text(VISITOR)
            expect(page.get_by_role("button", name="Retrain")).to_have_count(0)
            expect(page.get_by_role("combobox")).to_have_count(0)
    assert sorted(home.rglob("*")) == before and store.active() == "tiny"
