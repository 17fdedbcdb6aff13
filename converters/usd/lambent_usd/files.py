"""The files that a conversion uses, and what it has to say of them."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from pxr import Ar, Pcp, Sdf, Usd


@dataclass
class Files:
    input: Path
    refused: set[str]
    used: set[str] = field(default_factory=set)
    warnings: set[str] = field(default_factory=set)

    def note(self, asset: str) -> bool:
        """Note the file that holds an asset, which may be a package, and tell whether it can and may be read."""
        file = os.path.normpath(self.input.parent / Ar.SplitPackageRelativePathOuter(asset)[0])
        if file == os.path.normpath(self.input):
            return True
        self.used.add(file)
        return file not in self.refused and os.path.isfile(file)

    def read(self, asset: str) -> bytes | None:
        if not self.note(asset):
            return None
        opened = Ar.GetResolver().OpenAsset(Ar.ResolvedPath(asset))
        if opened is None:
            self.warnings.add(f"{Ar.SplitPackageRelativePathInner(asset)[1]} is not in its package")
            return None
        return bytes(opened.GetBuffer())

    def note_layers(self, stage: Usd.Stage) -> None:
        for layer in stage.GetUsedLayers():
            if layer.realPath and not self.note(layer.realPath):
                raise ValueError(f"{layer.realPath} lies where a model may not read; give --root")
        absent = ""
        for error in stage.GetCompositionErrors():
            if isinstance(error, Pcp.ErrorInvalidAssetPathBase | Pcp.ErrorInvalidSublayerPath):
                absent += str(error)
            else:
                self.warnings.add(" ".join(str(error).split())[:200])
        if absent or self.refused:
            self._note_absent(stage, absent)

    def _note_absent(self, stage: Usd.Stage, errors: str) -> None:
        """The errors tell the layers that were wanted from those of a variant that is not selected."""
        for layer in stage.GetUsedLayers():
            for path in filter(None, layer.GetCompositionAssetDependencies()):
                whole = anchored(layer, path)
                is_wanted = os.path.basename(path) + "@" in errors or os.path.normpath(whole) in self.refused
                if is_wanted and self.note(whole) and Sdf.Layer.Find(whole) is None:
                    name = "MaterialX in .mtlx files" if path.endswith(".mtlx") else path
                    self.warnings.add(f"{name} cannot be read, and is left out")


def anchored(layer: Sdf.Layer, path: str) -> str:
    """USD leaves a bare name that it cannot find as it is. That too was meant to lie beside its layer."""
    return str(layer.ComputeAbsolutePath(path if path.startswith((".", "/")) else "./" + path))


def open_stage(files: Files) -> Usd.Stage:
    stage = Usd.Stage.Open(str(files.input))
    stage.MuteAndUnmuteLayers(sorted(files.refused), [])
    return stage
