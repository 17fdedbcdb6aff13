import gc

import numpy as np
import pytest
from conftest import run_command, write_cube

import lambent as lb


def leaves(fields, prefix=""):
    for name, field in vars(type(fields)).items():
        if isinstance(field, lb.fields.Nested):
            yield from leaves(getattr(fields, name), f"{prefix}{name}.")
        elif isinstance(field, lb.fields.Field):
            yield prefix + field.key, fields, name


def components_of(entity):
    slots = vars(lb.components.Components).items()
    return {key: getattr(entity, key) for key, slot in slots if isinstance(slot, lb.fields.Slot)}


def test_every_setting_and_field_is_a_documented_property_that_takes_its_own_value():
    scene = lb.Scene()
    groups = {"": scene.settings} | {
        key + ".": one for key, one in components_of(scene.add("", lb.Probe(size=1))).items()
    }
    keys = set()
    for prefix, group in groups.items():
        for key, owner, name in leaves(group, prefix):
            keys.add(key)
            value = getattr(owner, name)
            setattr(owner, name, value)
            assert np.array_equal(getattr(owner, name), value), key
            assert getattr(type(owner), name).__doc__
    listed = run_command("settings").stdout + run_command("settings --components").stdout
    assert keys == {line.split()[0] for line in listed.splitlines()}


def test_components_are_given_replaced_copied_and_removed():
    scene = lb.Scene()
    lamp = scene.add("lamp", lb.Light("spot", intensity=np.float32(3)), transform={"translation": np.arange(3)})
    assert (lamp.light.kind, lamp.light.intensity, list(lamp.transform.translation)) == ("spot", 3, [0, 1, 2])
    twin = scene.add("twin", lamp.light, parent=lamp)
    lamp.light = lb.Light(range=5)
    assert (lamp.light.kind, lamp.light.range, twin.light.kind) == ("sun", 5, "spot")
    assert scene["lamp/twin"] == twin and twin.world_from_local[1, 3] == 1
    del lamp.light
    assert scene.all(lb.Light) == [twin]
    assert repr(twin.light) == "Light(kind='spot', intensity=3.0)"


def test_a_refused_value_changes_nothing():
    scene = lb.Scene()
    lamp = scene.add("lamp", lb.Light("point", intensity=2))
    for bad in (-1, float("nan"), "much", [1, 2]):
        with pytest.raises(lb.Error, match="intensity"):
            lamp.light.intensity = bad
        with pytest.raises(lb.Error, match="intensity"):
            lamp.light = lb.Light("spot", intensity=bad)
        with pytest.raises(lb.Error):
            scene.add("other", lb.Light(intensity=bad))
    assert (lamp.light.kind, lamp.light.intensity, list(scene)) == ("point", 2, [lamp])


def test_a_slip_of_the_hand_is_never_lost_in_silence():
    scene = lb.Scene()
    lamp = scene.add("lamp", lb.Light())
    for owner in (lamp.light, lamp, scene.settings, scene.settings.sky, lb.Light()):
        with pytest.raises(AttributeError):
            owner.intensty = 2
    with pytest.raises(ValueError, match="read-only"):
        lamp.transform.translation[0] = 1
    with pytest.raises(TypeError, match="intensity"):
        scene.add(light={"intensty": 1})


def test_a_destroyed_or_foreign_entity_is_an_error():
    scene = lb.Scene()
    gone = scene.add("gone", lb.Light())
    light = gone.light
    gone.destroy()
    heir = scene.add("heir", lb.Shape())
    uses = [
        lambda: gone.name,
        lambda: light.intensity,
        lambda: setattr(light, "intensity", 1),
        lambda: gone.bounds,
        lambda: gone.children,
        lambda: gone.parts,
        lambda: gone.find("x"),
        lambda: gone.world_from_local,
        lambda: gone.set_instances([[0, 0, 0]]),
        lambda: scene.add(parent=gone),
        lambda: setattr(heir.mesh, "materials", [gone]),
        lambda: setattr(heir, "parent", lb.Scene().add()),
        lambda: setattr(heir, "parent", heir),
        gone.destroy,
    ]
    for use in uses:
        with pytest.raises(lb.Error):
            use()


def test_a_scene_is_saved_and_loaded(folder):
    write_cube("models/cube.obj", side=2)
    scene = lb.Scene()
    paint = scene.add("paint", lb.Material(roughness=0.25))
    scene.add("ball", lb.Shape("sphere"), lb.Mesh(materials=[paint]))
    scene.add("cube", lb.Model(lb.load_model("models/cube.obj")), lb.Annotation("toy"))
    scene.settings.sky.intensity = 2
    scene.save("a.scene.json")
    again = lb.load_scene(folder / "a.scene.json")
    assert again["ball"].mesh.materials == (again["paint"],)
    assert again["cube"].model.file.file == folder / "models/cube.obj"
    assert (again.settings.sky.intensity, again["cube"].annotation.class_) == (2, "toy")
    assert np.allclose(again["cube"].bounds, [[-1] * 3, [1] * 3])


def test_geometry_is_checked_and_outlives_its_scene():
    corners = np.eye(3)
    for indices in ([[0, 1, 3]], [[0, 1, -1]], [[0.5, 1, 2]], [0, 1]):
        with pytest.raises(lb.Error):
            lb.Geometry(corners, indices)
    with pytest.raises(lb.Error):
        lb.Geometry(corners, normals=corners[:2])
    with pytest.raises(lb.Error):
        lb.Geometry(corners * np.nan)
    positions = lb.Scene().add("", lb.Geometry(corners.T[::-1])).geometry.positions
    gc.collect()
    assert np.array_equal(positions, corners[::-1]) and not positions.flags.writeable


def test_a_body_falls_as_galileo_says_and_settles_on_the_floor():
    scene = lb.Scene()
    floor = scene.add("floor", lb.Shape(size=(9, 1, 9)), lb.Collider(), lb.Transform((0, -0.5, 0)))
    ball = scene.add("ball", lb.Shape("sphere"), lb.Body(), lb.Transform((0, 3, 0)))
    physics = lb.Physics(scene)
    assert physics.step(0.5) == []
    assert ball.transform.translation[1] == pytest.approx(3 - 9.81 * 0.5**2 / 2, abs=0.05)
    assert physics.cast_ray((2, 1, 0), (0, -1, 0)).entity == floor
    assert [{contact.first, contact.second} for contact in physics.step(0.5)] == [{floor, ball}]
    ball.transform.translation = (0, 3, 0)
    assert not scene.settle(0.1)
    assert scene.settle(60)
    assert ball.transform.translation[1] == pytest.approx(0.5, abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_scattered_boxes_never_overlap_and_follow_from_the_seed(seed):
    def boxes_of(number):
        scene = lb.Scene()
        tray = scene.add("tray", lb.Transform((5, 1, 0), rotation=(0, 30, 0), scale=2))
        things = [scene.add("", lb.Shape(size=(0.2, 0.1, 0.05)), parent=tray) for _ in range(8)]
        lb.randomize.scatter(lb.randomize.generator(seed, number), things, (-1, 0, -1), (1, 0, 1), upright=seed % 2)
        return np.array([thing.bounds for thing in things])

    boxes = boxes_of(7)
    overlaps = (boxes[:, None, 0] < boxes[None, :, 1]).all(-1)
    assert np.array_equal(overlaps & overlaps.T, np.eye(8))
    assert np.allclose(boxes[:, 0, 1], 0) and (abs(boxes.mean(1)[:, [0, 2]]) <= 1).all()
    assert np.array_equal(boxes, boxes_of(7)) and not np.array_equal(boxes, boxes_of(8))


def test_directions_are_even_by_area():
    random = lb.randomize.generator(1, 0)
    heights = np.array([lb.randomize.direction(random, elevation=(0, 90))[1] for _ in range(2000)])
    assert np.mean(heights > 0.5) == pytest.approx(0.5, abs=0.04)  # Archimedes' hat box
