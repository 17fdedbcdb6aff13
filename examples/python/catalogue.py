"""A picture on white of each model, in each of its variants: catalogue.py MODEL..."""

import sys
from pathlib import Path

import lambent as lb

for file in map(Path, sys.argv[1:]):
    try:
        model = lb.load_model(file)
    except lb.Error as error:
        print(error, file=sys.stderr)
        continue
    scene = lb.Scene()
    scene.settings.sky.source = "studio"
    scene.settings.background = {"mode": "color", "color": 1}
    scene.settings.ground.enabled = True
    product = scene.add(file.stem, lb.Model(model))
    for number, variant in enumerate(model.variants or [""]):
        product.model.variant = variant
        frame = lb.render(scene, viewpoint=scene.frame((512, 512), azimuth=30, elevation=15), size=(512, 512))
        frame.save(f"catalogue/{file.stem}{f'-{number + 1}' if variant else ''}.webp")
