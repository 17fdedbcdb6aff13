import json
import struct
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
import yaml
from conftest import files_in, run_command, write_cube, write_scene
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import lambent as lb

SIZE = (80, 60)
CLASSES = ["ring", "box: big, 'odd'", "ball"]
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")


def build(number):
    random = lb.randomize.generator(5, number)
    scene = lb.Scene()
    scene.add("floor", lb.Shape("plane", size=20))
    things = [
        scene.add("thing", lb.Shape(kind), lb.Annotation(name), lb.Transform(scale=scale))
        for kind, name in zip(["torus", "box", "sphere"], CLASSES, strict=True)
        for scale in (1, (0.5, 0.8, -0.6))
    ]
    lb.randomize.scatter(random, things, (-1.5, 0, -1.5), (1.5, 1.5, 1.5), upright=False)
    return scene, lb.randomize.camera(random, (0, 0.7, 0), 6, elevation=(5, 30))


def places_in(folder):
    return {"coco": folder / "coco.json", "bop": folder / "bop", "yolo": folder / "yolo"}


@pytest.fixture(scope="module")
def made(tmp_path_factory, renderer):
    folder = tmp_path_factory.mktemp("set")
    with lb.Dataset(4, classes=CLASSES, **places_in(folder)) as dataset:
        return folder, [dataset.render(n, *build(n), size=SIZE, renderer=renderer) for n in dataset]


@pytest.mark.parametrize("kind", ["bbox", "segm"])
def test_pycocotools_scores_the_labels_as_perfect(made, kind):
    coco = COCO(made[0] / "coco.json")
    field = {"bbox": "bbox", "segm": "segmentation"}[kind]
    found = [{key: one[key] for key in ("image_id", "category_id", field)} | {"score": 1} for one in coco.anns.values()]
    scores = COCOeval(coco, coco.loadRes(found), kind)
    scores.evaluate()
    scores.accumulate()
    scores.summarize()
    assert len(found) > 15 and scores.stats[0] == pytest.approx(1)


def test_coco_has_the_pictures_and_the_masks_of_the_id_channel(made):
    folder, frames = made
    coco = COCO(folder / "coco.json")
    for number, frame in enumerate(frames):
        assert np.array_equal(PIL.Image.open(folder / coco.imgs[number]["file_name"]), frame.image[..., :3])
        seen = [label for label in frame.labels if label.visible.pixels]
        for label, one in zip(seen, coco.imgToAnns[number], strict=True):
            mask = frame.channels["id"] == label.id
            rows, columns = np.nonzero(mask)
            assert np.array_equal(coco.annToMask(one), mask) and np.array_equal(label.visible, mask)
            assert np.array_equal(coco.annToMask(one | {"segmentation": one["amodal_segmentation"]}), label.amodal)
            assert one["bbox"] == [columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1]
            assert (one["area"], CLASSES[one["category_id"] - 1]) == (mask.sum(), label.category)


def test_yolo_has_cocos_boxes(made):
    coco = COCO(made[0] / "coco.json")
    folder = made[0] / "yolo"
    description = yaml.safe_load((folder / "data.yaml").read_text())
    assert description["names"] == dict(enumerate(CLASSES))
    pictures = (folder / description["train"]).read_text().split()
    assert len(pictures) == 4
    for number, picture in enumerate(pictures):
        assert (folder / picture).is_file()
        rows = np.loadtxt(folder / picture.replace("images", "labels").replace(".png", ".txt"))
        boxes = np.hstack([rows[:, 1:3] - rows[:, 3:] / 2, rows[:, 3:]]) * (*SIZE, *SIZE)
        assert np.allclose(boxes, [one["bbox"] for one in coco.imgToAnns[number]], atol=1e-3)
        assert list(rows[:, 0] + 1) == [one["category_id"] for one in coco.imgToAnns[number]]


def read_ply(file):
    head, body = file.read_bytes().split(b"end_header\n")
    vertices, faces = (int(line.split()[2]) for line in head.splitlines() if line.startswith(b"element"))
    corners = [face[1:] for face in struct.iter_unpack("<B3i", body[12 * vertices :])]
    assert len(corners) == faces
    return np.frombuffer(body, "<f4", 3 * vertices).reshape(-1, 3), np.array(corners)


def rasterize(triangles):
    pixels = np.stack(np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1])), -1)
    mask = np.zeros(SIZE[::-1], bool)
    for triangle in triangles:
        low, high = np.clip([np.floor(triangle.min(0)), np.ceil(triangle.max(0)) + 1], 0, SIZE).astype(int)
        window = np.s_[low[1] : high[1], low[0] : high[0]]
        rays = triangle - pixels[window][..., None, :]
        after = np.roll(rays, 1, -2)
        sides = rays[..., 0] * after[..., 1] - rays[..., 1] * after[..., 0]
        mask[window] |= (sides > 0).all(-1) | (sides < 0).all(-1)
    return mask


def test_bops_models_reproject_onto_their_masks(made):
    folder = made[0] / "bop"
    scene = folder / "train_pbr/000000"
    poses, cameras, coverages = (
        json.loads((scene / f"scene_{x}.json").read_text()) for x in ("gt", "camera", "gt_info")
    )
    infos = json.loads((folder / "models/models_info.json").read_text())
    assert len(infos) == 6 and [infos[str(number)]["name"] for number in (1, 2, 3)] == CLASSES
    assert (infos["2"]["diameter"], infos["3"]["diameter"]) == pytest.approx((1000 * 3**0.5, 1000), rel=0.005)
    for image in ("0", "3"):
        depth = np.array(PIL.Image.open(scene / f"depth/{image:0>6}.png"))
        for index, (pose, coverage) in enumerate(zip(poses[image], coverages[image], strict=True)):
            vertices, faces = read_ply(folder / f"models/obj_{pose['obj_id']:06}.ply")
            rotation = np.reshape(pose["cam_R_m2c"], (3, 3))
            assert np.allclose(rotation @ rotation.T, np.eye(3), atol=1e-6) and np.linalg.det(rotation) > 0
            seen = (vertices @ rotation.T + pose["cam_t_m2c"]) @ np.reshape(cameras[image]["cam_K"], (3, 3)).T
            whole, visible = (
                np.array(PIL.Image.open(scene / f"{kind}/{image:0>6}_{index:06}.png")) == 255
                for kind in ("mask", "mask_visib")
            )
            assert (rasterize((seen[:, :2] / seen[:, 2:])[faces]) != whole).sum() <= 1
            assert coverage["visib_fract"] == pytest.approx(visible.sum() / whole.sum())
            assert (seen[:, 2].min() - 1 <= depth[visible]).all() and (depth[visible] <= seen[:, 2].max() + 1).all()


def test_shards_in_any_order_and_a_resumed_run_give_the_same_bytes(made, renderer, folder):
    drawn = []
    for shard, stop in (((1, 2), 2), ((0, 2), 1), ((0, 1), 4)):
        with lb.Dataset(4, classes=CLASSES, shard=shard, resume=True, **places_in(folder)) as dataset:
            for number in list(dataset)[:stop]:
                drawn.append(number)
                dataset.render(number, *build(number), size=SIZE, renderer=renderer)
        assert len(COCO("coco.json").imgs) == len(drawn)
    assert drawn == [1, 3, 0, 2] and files_in(folder) == files_in(made[0])
    next(Path(folder).glob("**/mask_visib/000002_000000.png")).unlink()
    assert list(lb.Dataset(4, resume=True, **places_in(folder))) == [2]


def test_a_set_that_lambent_did_not_write_is_kept(renderer):
    Path("yolo/images").mkdir(parents=True)
    Path("yolo/images/000000.png").write_text("a photograph")
    with pytest.raises(lb.Error, match="did not write"):
        lb.Dataset(1, yolo="yolo").render(0, *build(0), size=SIZE, renderer=renderer)
    write_cube("cube.obj")
    assert "did not write" in run_command("render cube.obj --size 8x8 --annotations yolo=yolo").stderr
    assert Path("yolo/images/000000.png").read_text() == "a photograph"


def test_the_command_line_settles_shards_and_resumes():
    write_cube("crate.obj")
    write_scene(
        "bin.scene.json",
        {"shape": {"size": [4, 1, 4]}, "collider": {}, "transform": {"translation": [0, -0.5, 0]}},
        {"model": {"file": "crate.obj"}, "annotation": {}, "body": {}, "transform": {"translation": [0, 3, 0]}},
    )
    line = "render bin.scene.json crate.obj --settle 9 --turntable 3 --size 40x30 --report r.json -o @/{name}_#.jpg "
    line += "--annotations coco=@/coco.json --annotations bop=@/bop --aov labels=@/{name}_#.json "
    assert run_command(line.replace("@", "whole")).returncode == 0
    for more, drawn in (("--shard 2/2", 3), ("--skip-existing", 3), ("--skip-existing", 0)):
        assert run_command(line.replace("@", "parts") + more).returncode == 0
        assert sum(job["frames_drawn"] for job in json.loads(Path("r.json").read_text())["jobs"]) == drawn
    assert files_in("parts") == files_in("whole")
    Path("parts/bop/train_pbr/000000/mask/000001_000000.png").unlink()
    assert run_command(line.replace("@", "parts") + "--skip-existing").returncode == 0
    assert sum(job["frames_drawn"] for job in json.loads(Path("r.json").read_text())["jobs"]) == 1
    assert files_in("parts") == files_in("whole")
    coco = COCO("whole/coco.json")
    assert [one["name"] for one in coco.cats.values()] == ["crate"] and len(coco.anns) == 6
    assert coco.imgs[4]["file_name"] == "crate_1.jpg"
    (crate,) = json.loads(Path("whole/bin_2.json").read_text())["objects"]
    assert crate["world_from_object"][1][3] == pytest.approx(0.5, abs=0.005)

    Path("crate.obj").rename("gone.obj")
    assert run_command(line.replace("@", "parts")).returncode == 1
    assert files_in("parts") == files_in("whole")


def test_a_run_that_fails_loses_nothing_and_lists_only_its_own(renderer):
    with lb.Dataset(2, coco="set.json") as dataset:
        for number in dataset:
            dataset.render(number, *build(number), size=SIZE, renderer=renderer)
    for drawn, listed in (([], [0, 1]), ([1], [1])):
        with pytest.raises(KeyboardInterrupt), lb.Dataset(2, coco="set.json") as dataset:
            for number in drawn:
                dataset.render(number, *build(number), size=SIZE, renderer=renderer)
            raise KeyboardInterrupt
        assert list(COCO("set.json").imgs) == listed
    assert lb.Dataset(2, coco="set.json").finish() == 2


def test_the_class_channel_needs_one_list_for_many_inputs():
    for name in ("a", "b"):
        write_cube(f"{name}.obj")
    line = "render a.obj b.obj --size 8x8 --aov class={name}.npy"
    assert "--classes" in run_command(line).stderr
    assert run_command(line + " --classes b,a").returncode == 0
    assert (np.load("a.npy")[4, 4], np.load("b.npy")[4, 4]) == (2, 1)
