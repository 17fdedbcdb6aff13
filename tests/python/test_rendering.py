import gc
import io
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import PIL.Image
import pytest
from conftest import run_command, run_python, write_cube

import lambent as lb

SIZE = (32, 24)
AHEAD = lb.Viewpoint(lb.look_at((0, 0, 3)), lb.Camera("orthographic", height=2))
SQUARE = lb.Geometry(
    [(-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)], [0, 1, 2, 0, 2, 3], uvs=[(0, 0), (0, 1), (1, 1), (1, 0)]
)


def test_a_file_gives_what_the_command_line_does():
    write_cube("cube.obj")
    frame = lb.render("cube.obj", size=SIZE, channels=["depth"], orbit=(10, 40), background="transparent")
    line = "render cube.obj -o a.png --size 32x24 --orbit 10,40 --background transparent --aov depth=a.npy"
    assert run_command(line).returncode == 0
    assert (frame.image.dtype, frame.image.shape) == (np.uint8, (24, 32, 4))
    assert (frame.channels["depth"].dtype, frame.channels["depth"].shape) == (np.float32, (24, 32))
    assert np.array_equal(frame.image, PIL.Image.open("a.png"))
    assert np.array_equal(frame.image, PIL.Image.open(io.BytesIO(frame._repr_png_())))
    assert np.array_equal(frame.channels["depth"], np.load("a.npy"))


def test_errors_are_exceptions_and_warnings_are_pythons(renderer):
    with pytest.raises(lb.Error, match=r"absent\.glb"):
        lb.render("absent.glb")
    with pytest.raises(lb.UsageError, match="orbyt"):
        lb.render("absent.glb", orbyt=(1, 2))
    with pytest.raises(lb.DeviceError):
        lb.Renderer(backend="metal")
    with pytest.warns(lb.RenderWarning, match="empty") as caught:
        renderer.render(lb.Scene(), size=SIZE)
    assert caught[0].filename == __file__


def test_settings_take_dotted_keys_as_the_command_line_does(renderer):
    settings = {"background.mode": "color", "background.color": (1, 0, 0), "tonemap": "none"}
    scene = lb.Scene()
    scene.add("sign", lb.Shape(size=0.1))
    assert renderer.render(scene, AHEAD, size=(8, 8), settings=settings).image[0, 0].tolist() == [255, 0, 0, 255]


def test_a_texture_from_an_array_comes_out_texel_for_texel(renderer):
    texels = np.random.default_rng(1).integers(0, 256, (4, 4, 3), np.uint8)
    scene = lb.Scene()
    sign = scene.add("sign", SQUARE, lb.Material(unlit=True, base_color_texture=texels))
    sign.material.base_color_texture.magnify = "nearest"
    image = renderer.render(scene, AHEAD, size=(16, 16), settings={"tonemap": "none"}).image
    assert abs(image[2::4, 2::4, :3].astype(int) - texels).max() <= 1
    with pytest.raises(lb.Error, match="8 bits"):
        sign.material.base_color_texture = np.ones((2, 2, 3))


def test_a_sky_from_an_array_lights_a_white_furnace(renderer):
    scene = lb.Scene()
    scene.add("ball", lb.Shape("sphere"), lb.Material(metallic=1))
    scene.settings.sky.panorama = np.full((8, 16, 3), 0.5)
    frame = renderer.render(scene, AHEAD, size=SIZE, output="linear", channels=["depth"])
    assert frame.channels["depth"][12, 16] == pytest.approx(2.5, abs=0.02)
    assert frame.image[12, 16, :3] == pytest.approx([0.5] * 3, rel=0.03)


def test_vertices_change_and_arrays_outlive_their_frame(renderer):
    scene = lb.Scene()
    sheet = scene.add("sheet", lb.Shape())
    depths = []
    for z in (0, 1, -2):
        sheet.geometry = SQUARE.replace(positions=SQUARE.positions + np.array([0, 0, z]))
        depths.append(renderer.render(scene, AHEAD, size=SIZE, channels=["depth"]).channels["depth"])
    gc.collect()
    assert [depth[12, 16] for depth in depths] == pytest.approx([3, 2, 5])
    assert not depths[0].flags.owndata


def test_many_viewpoints_and_rays_see_the_instances(renderer):
    scene = lb.Scene()
    balls = scene.add("balls", lb.Shape("sphere"))
    balls.set_instances([(x, 0, 0) for x in (0, 3, 6, 9)], scales=[1, 2, 1, 0.5])
    views = [lb.look_at((x, 0, 5), (x, 0, 0)) for x in (0, 3, 9)]
    frames = renderer.render_views(scene, views, size=(33, 33), output="none", channels=["id", "depth"])
    assert [frame.objects[frame.channels["id"][16, 16] - 1] for frame in frames] == [(balls, i) for i in (0, 1, 3)]
    assert [frame.channels["depth"][16, 16] for frame in frames] == pytest.approx([4.5, 4, 4.75], abs=0.01)
    hits = renderer.cast(scene, [(3, 0.01, 5), (1.5, 0, 5)], (0, 0, -2))
    assert hits.entities == [balls, None] and hits.distances == pytest.approx([4, np.inf], abs=0.01)


@pytest.fixture
def ctrl_c():
    """A shell's background job starts with SIGINT ignored, and Python then installs no handler."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def test_ctrl_c_stops_a_render_while_other_threads_run(renderer, ctrl_c):
    scene = lb.Scene()
    ball = scene.add("ball", lb.Shape("sphere"))
    has_begun = threading.Event()
    refusals = []

    def interrupt():
        has_begun.wait()
        try:
            ball.destroy()
        except lb.UsageError as error:
            refusals.append(error)
        os.kill(os.getpid(), signal.SIGINT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    endless = {"samples": 65536, "path_tracing": {"noise": 0}}
    with pytest.raises(KeyboardInterrupt):
        renderer.render(
            scene, size=(512, 512), quality="reference", settings=endless, on_progress=lambda _: has_begun.set()
        )
    thread.join()
    assert refusals
    assert renderer.render(scene, AHEAD, size=SIZE, channels=["id"]).channels["id"][12, 16] == 1


def test_threads_take_turns_and_a_still_owes_nothing_to_the_last():
    sides = [1, 2, 3] * 2
    for side in sides:
        write_cube(f"{side}.obj", side)
    with ThreadPoolExecutor(3) as pool:
        images = list(pool.map(lambda side: lb.render(f"{side}.obj", size=SIZE, eye=(3, 4, 5)).image.tobytes(), sides))
    assert images[:3] == images[3:] and len(set(images)) == 3


def test_a_fork_after_use_is_an_error_and_one_before_is_not():
    done = run_python("""
import os, sys, lambent as lb
def in_child():
    if os.fork() == 0:
        try:
            scene = lb.Scene()
            scene.add("box", lb.Shape())
            lb.render(scene, size=(8, 8))
        except lb.UsageError as error:
            sys.exit(5 if "spawn" in str(error) else 1)
        sys.exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
in_child()
kept = lb.Scene()
kept.add("box", lb.Shape())
lb.render(kept, size=(8, 8))
in_child()
""")
    assert done.stdout.split() == ["0", "5"], done.stderr


def test_importing_and_rendering_leave_the_process_as_it_was():
    done = run_python("""
import ctypes, os, subprocess, numpy
libc = ctypes.CDLL(None)
libc.malloc.restype = ctypes.c_void_p
def handlers():
    return [line for line in open("/proc/self/status") if line.startswith(("SigBlk", "SigIgn", "SigCgt"))]
def state():
    return subprocess.check_output("env"), libc.fegetround(), str(numpy.float32(1e-40) * 1)
def maps_large_blocks():
    return libc.malloc(1 << 20) % 4096 == 16
libc.mallopt(-3, 1 << 17)
before = state(), handlers(), os.listdir("/proc/self/task")
import lambent as lb
assert (state(), handlers(), os.listdir("/proc/self/task")) == before
scene = lb.Scene()
scene.add("box", lb.Shape())
lb.render(scene, size=(8, 8))
assert state() == before[0]
assert any([maps_large_blocks() for _ in range(200)][-10:])
""")
    assert done.returncode == 0, done.stderr
