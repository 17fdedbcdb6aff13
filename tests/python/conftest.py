import json
import subprocess
import sys
from pathlib import Path

import pytest

import lambent as lb

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def renderer():
    return lb.Renderer(validate=True)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run_python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, timeout=300)


def run_command(line):
    return subprocess.run([sys.executable, "-m", "lambent", *line.split()], capture_output=True, text=True, timeout=300)


def write_cube(file, side=1.0):
    corners = [f"v {x * side} {y * side} {z * side}" for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
    faces = ["1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4"]
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text("\n".join(corners + [f"f {face}" for face in faces]) + "\n")


def write_scene(file, *entities):
    Path(file).write_text(json.dumps({"format": 1, "entities": entities}))


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}
