"""What pip calls to build from a checkout or a git URL (PEP 517). `./dev` installs all that the build needs."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """Make one wheel for this Python. It has the driver and the denoiser in it, as no index has those for it."""
    version = "3.11" if sys.version_info < (3, 12) else "3.12"
    # pip's own settings are for this Python, and the build runs another.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["./dev", "wheel", "--whole", version, folder], check=True, env=environment)
        (wheel,) = Path(folder).glob("*.whl")
        shutil.move(wheel, Path(wheel_directory, wheel.name))
    return wheel.name
