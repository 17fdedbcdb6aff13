"""Parts dropped on a table, with boxes, masks and poses: detection_set.py [COUNT]"""

import sys

import lambent as lb
from lambent import randomize

PARTS = {  # or lb.Model(lb.load_model("part.glb"))
    "block": lb.Shape("box", size=(0.1, 0.04, 0.06)),
    "can": lb.Shape("cylinder", radius=0.03, height=0.09),
    "ring": lb.Shape("torus", radius=0.04, tube_radius=0.015),
}


def build(number: int) -> tuple[lb.Scene, lb.Viewpoint]:
    random = randomize.generator(seed=1, number=number)
    scene = lb.Scene()
    scene.settings.sky = randomize.sky(random)
    scene.add("sun", *randomize.sun(random))
    scene.add("table", lb.Shape("plane", size=10), lb.Collider(), randomize.material(random, metal_share=0))
    parts = [
        scene.add(name, PARTS[name], lb.Annotation(name), lb.Body(angular_damping=5), randomize.material(random))
        for name in random.choice(list(PARTS), 10).tolist()
    ]
    randomize.scatter(random, parts, (-0.15, 0.02, -0.15), (0.15, 0.6, 0.15), upright=False)
    scene.settle(5)
    return scene, randomize.camera(random, distance=(0.6, 0.9), elevation=(25, 75))


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    with lb.Dataset(count, coco="set/coco.json", bop="set/bop", yolo="set/yolo", classes=list(PARTS)) as dataset:
        for number in dataset:
            dataset.render(number, *build(number), size=(640, 480))
