import json
import os
import signal
from pathlib import Path

import distributed
import numpy as np
import pytest
from conftest import files_in, run_command, write_cube

import lambent as lb


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.Client(silence_logs=50, **options) as client:
        yield client


def jobs_into(folder, count):
    return [
        {"input": "cube.obj", "output": Path(folder, f"{n}.png"), "size": (32, 24), "orbit": [10 * n, 20]}
        | {"aov": {"depth": f"{folder}/{n}.npy"}}
        for n in range(count)
    ]


def test_a_killed_worker_loses_nothing_and_the_bytes_are_one_machines(client):
    write_cube("cube.obj")
    victim = next(iter(client.run(os.getpid).values()))

    def kill(done, _):
        if done == 3:
            os.kill(victim, signal.SIGKILL)

    reports = lb.cluster.render_jobs(jobs_into("many", 24), client, progress=kill)
    assert [report["status"] for report in reports] == ["done"] * 24
    assert sum(report["pipelines_made"] == 0 for report in reports) >= 18
    Path("jobs").write_text("\n".join(json.dumps(job, default=str) for job in jobs_into("one", 24)))
    assert run_command("render --jobs jobs --report report.json").returncode == 0
    assert files_in("many") == files_in("one")
    assert reports[0].keys() == json.loads(Path("report.json").read_text())["jobs"][0].keys()
    again = lb.cluster.render_jobs(jobs_into("many", 2), client, skip_existing=True)
    assert [report["status"] for report in again] == ["skipped"] * 2


def test_one_bad_input_fails_alone(client):
    write_cube("cube.obj")
    Path("bad.glb").write_text("glTF and no more")
    Path("mine.png").write_text("a texture")
    jobs = jobs_into("out", 5)
    jobs[1]["input"] = "bad.glb"
    jobs[2]["colour"] = "red"
    jobs[3]["output"] = "mine.png"
    with pytest.warns(lb.RenderWarning, match="3 of 5 failed"):
        reports = lb.cluster.render_jobs(jobs, client)
    assert [report["status"] for report in reports] == ["done", "failed", "failed", "failed", "done"]
    assert "bad.glb" in reports[1]["error"] and "colour" in reports[2]["error"]
    assert Path("mine.png").read_text() == "a texture"
    with pytest.raises(lb.UsageError, match="would be written"):
        lb.cluster.render_jobs([jobs[0], jobs[0]], client)


def test_built_scenes_equal_those_of_one_process(client, folder):
    write_cube("cube.obj", 0.3)
    cube = lb.Model(lb.load_model("cube.obj"))
    paint = lb.Material(base_color_texture=np.full((2, 2), 99, np.uint8))
    sheet = lb.Geometry(np.eye(3), colors=[(255, 128, 0)] * 3)

    def build(number):
        if number == 3:
            raise ValueError("no such scene")
        random = lb.randomize.generator(2, number)
        scene = lb.Scene()
        scene.add("floor", lb.Shape("plane", size=9), lb.Collider(), paint)
        scene.add("cube", cube, sheet)
        ring = scene.add("ring", lb.Shape("torus"), lb.Body(), lb.Annotation("ring"), lb.randomize.material(random))
        lb.randomize.scatter(random, [ring], (0, 1, 0), (0, 2, 0), upright=False)
        scene.settle()
        return scene, lb.randomize.camera(random)

    with pytest.warns(lb.RenderWarning, match="no such scene"):
        lb.cluster.render_scenes(build, lb.Dataset(5, coco="many/set.json", bop="many/bop"), client, size=(32, 24))
    with lb.Dataset(5, coco="one/set.json", bop="one/bop") as dataset:
        frames = [dataset.render(number, *build(number), size=(32, 24)) for number in (0, 1, 2, 4)]
    assert files_in("many") == files_in("one")
    reports = lb.cluster.render_scenes(build, 2, client, size=(32, 24), channels=["depth"], labels=True)
    assert np.array_equal(reports[1]["labels"][0].amodal, frames[1].labels[0].amodal)
    assert np.array_equal(reports[1]["image"], frames[1].image)
    assert np.array_equal(reports[1]["channels"]["depth"], frames[1].channels["depth"])
