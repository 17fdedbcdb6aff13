"""The examples, and the Python of the manual as it is printed."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, write_cube, write_scene

PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "```python" in page.read_text()]


def run_script(*words):
    done = subprocess.run([sys.executable, "-W", "error::UserWarning:__main__", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_pages_snippets_run_in_order(page):
    for name in ("chair", "models/cup", "models/bowl"):
        write_cube(f"{name}.obj", 0.2)
    write_scene("bin.scene.json", {"shape": {}})
    snippets = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    # Slurm is not here, and the sets are made small.
    code = "\n".join(snippet for snippet in snippets if "SLURMCluster" not in snippet)
    code = code.replace(".glb", ".obj").replace("1000", "2").replace("(640, 480)", "(64, 48)")
    Path("page.py").write_text('if __name__ == "__main__":\n' + re.sub(r"(?m)^(?=.)", "    ", code))
    run_script("page.py")


def test_the_detection_set_is_short_and_has_all_its_formats():
    script = ROOT / "examples/python/detection_set.py"
    assert len(script.read_text().splitlines()) < 40
    run_script(script, "2")
    coco = json.loads(Path("set/coco.json").read_text())
    assert len(coco["images"]) == 2 and len(coco["annotations"]) > 10
    assert Path("set/yolo/labels/000001.txt").read_text() and Path("set/bop/models/obj_000003.ply").is_file()


def test_the_catalogue_has_a_picture_for_each_model():
    for name in ("models/cup", "models/bowl"):
        write_cube(f"{name}.obj")
    run_script(ROOT / "examples/python/catalogue.py", "models/cup.obj", "models/bowl.obj")
    assert sorted(file.name for file in Path("catalogue").glob("*.webp")) == ["bowl.webp", "cup.webp"]


def test_the_agent_reaches_its_goal_by_sight():
    assert "reached the goal" in run_script(ROOT / "examples/python/agent.py")
