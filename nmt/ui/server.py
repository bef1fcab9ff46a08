"""Streamlit's server, in this process."""

from pathlib import Path

from streamlit.web import cli


def serve(script: Path, flags: list[str]) -> None:
    """Streamlit reads the `.streamlit/` beside the script, from whatever folder it is started."""
    cli.main(["run", str(script), *flags], prog_name="streamlit")
