"""Rendering on a Dask cluster. Each worker keeps a renderer, and all must see the same files under the same names.

With no client, a cluster is started on this machine. Its processes import the main script, so keep that script's work
under `if __name__ == "__main__":`.
"""

from __future__ import annotations

import contextlib
import json
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, Unpack

import distributed

from . import _core
from .dataset import Dataset
from .errors import DeviceError, Error, RenderWarning, warn
from .renderer import RenderOptions, check_options, drop_shared_renderer, job_line, physics_for, shared_renderer
from .scene import Scene, Viewpoint

Report: TypeAlias = dict[str, Any]
Build: TypeAlias = Callable[[int], Scene | tuple[Scene, Viewpoint]]
Progress: TypeAlias = Callable[[int, int], object]

_turn = threading.Lock()


def show_progress(done: int, total: int) -> None:
    """Count on a terminal."""
    if sys.stderr.isatty():
        print(f"\r{done} of {total}", end="\n" if done == total else "", file=sys.stderr)


def _failure(cause: object) -> Report:
    return {"status": "failed", "error": str(cause), "warnings": []}


def _in_worker(item: Any, *, work: Callable[[Any], Report], folder: Path) -> Report:
    """Bad input is reported. Any other exception is Dask's to try again, perhaps on another worker."""
    with _turn, contextlib.chdir(folder), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RenderWarning)
        try:
            report = work(item)
        except DeviceError:
            drop_shared_renderer()
            raise
        except Error as error:
            report = _failure(error)
    report["warnings"] += [str(one.message) for one in caught if one.category is RenderWarning]
    return report


@contextlib.contextmanager
def _connected(client: distributed.Client | None) -> Iterator[distributed.Client]:
    if client is not None:
        yield client
        return
    # A renderer uses every core, so a few are enough to keep them all busy.
    workers = min(max(len(os.sched_getaffinity(0)) // 2, 1), 8)
    options = dict(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, memory_limit=0)
    with distributed.Client(set_as_default=False, **options) as own:
        yield own


def _run(
    work: Callable[[Any], Report],
    items: Sequence[Any],
    client: distributed.Client | None,
    retries: int,
    progress: Progress,
) -> list[Report]:
    if not items:
        return []
    reports: dict[Any, Report] = {}
    with _connected(client) as connected:
        task = partial(_in_worker, work=work, folder=Path.cwd())
        futures = connected.map(task, items, pure=False, retries=retries)
        keys = [future.key for future in futures]
        try:
            for future in distributed.as_completed(futures, loop=connected.loop):
                try:
                    reports[future.key] = future.result()
                except distributed.KilledWorker:
                    reports[future.key] = _failure("each worker that took it up died")
                except Exception as error:
                    reports[future.key] = _failure(f"{type(error).__name__}: {error}")
                future.release()  # so that it is not drawn again if its worker dies
                progress(len(reports), len(keys))
        finally:
            connected.cancel(futures)
    return [reports[key] for key in keys]


def _tell_failures(reports: list[Report]) -> list[Report]:
    if causes := [report["error"] for report in reports if report["status"] == "failed"]:
        warn(f"{len(causes)} of {len(reports)} failed; the first: {causes[0]}")
    return reports


def _run_job(line: str, *, skip_existing: bool, overwrite: bool) -> Report:
    renderer = shared_renderer()
    with renderer._turn():
        return dict(json.loads(renderer._native.run_job(line, physics_for(json.loads(line)), skip_existing, overwrite)))


def render_jobs(
    jobs: Iterable[Mapping[str, Any]],
    client: distributed.Client | None = None,
    *,
    skip_existing: bool = False,
    overwrite: bool = False,
    retries: int = 2,
    progress: Progress = show_progress,
) -> list[Report]:
    """Run the dicts that `lambent render --jobs` takes, and give each one's entry of `--report`, in order.

    A job that fails has the status "failed", and the rest go on. Two that would write one file are refused before any
    work. A file that Lambent did not write is replaced only with `overwrite`.
    """
    lines = [job_line(job) for job in ([jobs] if isinstance(jobs, Mapping) else jobs)]

    def is_well_formed(line: str) -> bool:
        with contextlib.suppress(Error):
            _core.check_jobs([line])
            return True
        return False

    if sound := [line for line in lines if is_well_formed(line)]:
        _core.check_jobs(sound)
    work = partial(_run_job, skip_existing=skip_existing, overwrite=overwrite)
    reports = _run(work, lines, client, retries, progress)
    blank = {
        "exposure": None,
        "frames_drawn": 0,
        "frames_skipped": 0,
        "seconds": 0,
        "pipelines_made": 0,
        "skies_made": 0,
    }
    return _tell_failures(
        [
            {"input": job.get("input"), "output": job.get("output")} | blank | report
            for job, report in zip(map(json.loads, lines), reports, strict=True)
        ]
    )


def _draw(number: int, *, build: Build, dataset: Dataset | None, options: RenderOptions) -> Report:
    built = build(number)
    scene, viewpoint = (built, None) if isinstance(built, Scene) else built
    report: Report = {"status": "done", "error": None, "warnings": []}
    if dataset is not None:
        dataset.render(number, scene, viewpoint, **options)
        return report
    frame = shared_renderer().render(scene, viewpoint, **options)
    labels = frame.labels if options.get("labels") else None
    return report | {"image": frame._image, "channels": frame.channels, "labels": labels}


def render_scenes(
    build: Build,
    images: int | Dataset,
    client: distributed.Client | None = None,
    *,
    retries: int = 2,
    progress: Progress = show_progress,
    **options: Unpack[RenderOptions],
) -> list[Report]:
    """Call `build(number)` on the workers, and draw the scene, or the scene and viewpoint, that it returns.

    Each report has `number`, `status`, `error` and `warnings`. Given a `Dataset`, the workers save its images, and it
    is finished here. Given a count, the reports bring back `image`, `channels` and `labels`.
    """
    check_options(options)
    dataset = images if isinstance(images, Dataset) else None
    numbers = list(images if isinstance(images, Dataset) else range(images))
    reports = _run(partial(_draw, build=build, dataset=dataset, options=options), numbers, client, retries, progress)
    reports = [{"number": number} | report for number, report in zip(numbers, reports, strict=True)]
    if dataset is not None:
        dataset.finish(report["number"] for report in reports if report["status"] == "failed")
    return _tell_failures(reports)
