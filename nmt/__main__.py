"""The `nmt` command. The library raises; only this exits."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

_MODULES = "app", "translate", "corpus", "train", "models", "lessons"
_INTERRUPTED = 130  # the shell's code for Ctrl-C


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def main(arguments: Sequence[str] | None = None) -> int:
    # Only now that `run` has made Ctrl-C quiet.
    from nmt.cli.output import note
    from nmt.errors import NmtError, message_of

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser = _Parser(
        prog="nmt", description="Translate Chinese, and see what the model attends to."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    arguments = sys.argv[1:] if arguments is None else arguments
    # A command starts sooner without the others' imports.
    for name in [name for name in _MODULES if name in arguments[:1]] or _MODULES:
        import_module(f"nmt.cli.{name}").add_commands(commands)
    options = parser.parse_args(arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`; Python would complain again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (NmtError, OSError) as error:
        note(message_of(error))
    else:
        return 0
    return 1


def run() -> NoReturn:
    """`main` as a whole process."""
    # The dictionary and TensorFlow make many lasting objects, which Python's collector would walk
    # again and again as they load, and once more at exit.
    gc.set_threshold(100_000)
    # Not as an exception, which a library that is loading can turn into a traceback or a crash.
    signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    code = main()
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    run()
