"""Shows a `Figure`. Its frames, its equations and its files need no rerun."""

from nmt.ui import browser
from nmt.ui.words import _
from nmt.views.figures.data import Figure


def show(figure: Figure, key: str, subject: object = "") -> None:
    """The reader's frame stays, through a change of language too, while the `subject` does."""
    labels = {
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("Step back"),
        "step": _("Step forward"),
        "slider": _("Position"),
        "full": _("Full screen"),
        "png": _("Picture as PNG"),
        "svg": _("Picture as SVG"),
        "hint": _("Click a part to see its equation. On a row's name, the arrow keys do the same."),
    }
    data = figure._asdict() | {"frames": [frame._asdict() for frame in figure.frames]}
    data |= {"labels": labels, "name": key, "subject": str(subject), "room": browser.room()}
    browser.mount("figure", f"figure-{key}", data=data)
