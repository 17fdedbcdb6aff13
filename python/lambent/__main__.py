"""The `lambent` command, which is a program of its own inside the package."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    """Become that program."""
    program = Path(__file__).parent / "bin" / "lambent"
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and a program would inherit that
    os.execv(program, ["lambent", *sys.argv[1:]])


if __name__ == "__main__":
    main()
