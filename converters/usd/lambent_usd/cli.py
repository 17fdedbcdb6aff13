"""lambent-usd INPUT FOLDER [REFUSED_FILE...]"""

import ctypes
import json
import signal
import sys
from pathlib import Path

from pxr import Tf, UsdUtils

from .files import Files, open_stage
from .stage import StageConverter

PR_SET_PDEATHSIG = 1


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # a batch's limits end the process that started this one
    _silencer = UsdUtils.CoalescingDiagnosticDelegate()  # its messages may quote a file that turns out to be refused
    files = Files(Path(sys.argv[1]), set(sys.argv[3:]))
    try:
        glb = StageConverter(open_stage(files), files).convert()
    except Tf.ErrorException as error:
        sys.exit(" ".join(one.commentary for one in error.args[:1]).strip())
    except (ValueError, IndexError, MemoryError) as error:
        sys.exit(str(error) or "out of memory")
    folder = Path(sys.argv[2])
    (folder / "model.glb").write_bytes(glb)
    (folder / "report.json").write_text(json.dumps({"files": sorted(files.used), "warnings": sorted(files.warnings)}))
