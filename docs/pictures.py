"""Makes the README's pictures from the running page. It needs `chromium`."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))
from browsing import chromium, free_port, server  # noqa: E402

_ENCODER_FRAMES, _WORD_FRAMES = 6, 5


def _diagram(page: Page) -> None:
    slider = page.get_by_role("slider", name="Position")
    last = int(slider.get_attribute("max") or 0)
    # After the first word, one frame for each.
    first = _ENCODER_FRAMES + _WORD_FRAMES
    frames = [*range(first), *range(first + _WORD_FRAMES - 1, last, _WORD_FRAMES)]
    top, bottom = (page.locator(part).bounding_box() for part in ("figcaption", ".picture"))
    assert top and bottom
    top["height"] = bottom["y"] + bottom["height"] - top["y"]
    images = []
    for frame in frames:
        slider.fill(str(frame))
        images.append(Image.open(io.BytesIO(page.screenshot(clip=top))).convert("RGB"))
    palette = images[-2].quantize(255)
    opening, *rest = (i.quantize(palette=palette, dither=Image.Dither.NONE) for i in images)
    opening.save(HERE / "diagram.gif", save_all=True, append_images=rest, duration=1000, loop=0)


def main() -> None:
    with tempfile.TemporaryDirectory() as home, server(free_port(), home) as at, chromium() as app:
        page = app.new_page(viewport={"width": 1200, "height": 680}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        for language, name in (("zh", "screenshot.zh.png"), ("en", "screenshot.png")):
            page.goto(f"{at}/?lang={language}")
            page.locator(".heatmaplayer image").wait_for()
            page.wait_for_timeout(2000)  # Plotly settles
            page.screenshot(path=HERE / name)
        page.set_viewport_size({"width": 1280, "height": 1100})
        page.goto(f"{at}/learn?chapter=network")
        _diagram(page)


if __name__ == "__main__":
    main()
