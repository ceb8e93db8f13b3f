"""Loads pictures and models on a second thread, and keeps only those that are still wanted."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from panda3d import core as p3d

from waypoints.core.assets import Asset
from waypoints.core.media import LARGEST_SIDE, read_picture
from waypoints.frontends.panda.scene.models.loading import load_model
from waypoints.frontends.panda.scene.textures import texture_of

_LARGEST_IN_A_PANEL = 2048


class AssetRequest(NamedTuple):
    """A file to load, and how it will be used."""

    asset: Asset
    use: str
    """For a model: "model", or "prop" if the shader does not light it.

    For a picture: "color" if it is lit, "plain" if it is data, "panel" if it is in the interface, or
    "panorama". A panorama is loaded as a pair of its texture and its XMP metadata.
    """

    @property
    def key(self) -> tuple[Path, str]:
        return self.asset.path, self.use


class AssetLoader:
    def __init__(self, linear_light: bool, largest_texture: int) -> None:
        """Pictures are scaled down to `largest_texture` pixels a side."""
        self._largest = min(largest_texture, LARGEST_SIDE) if largest_texture > 0 else LARGEST_SIDE
        self._linear_light = linear_light
        self._loader = ThreadPoolExecutor(1, "loader")
        self._loads: dict[tuple[Path, str], Future[Any]] = {}

    def fetch(self, need: AssetRequest) -> Future[Any]:
        if need.key not in self._loads:
            self._loads[need.key] = self._loader.submit(self._load, need)
        return self._loads[need.key]

    def __getitem__(self, need: AssetRequest) -> Any:
        """Waits for the file to load. Raises RunError if it cannot be loaded, and tries afresh next time."""
        if (load := self.fetch(need)).exception():
            del self._loads[need.key]
        return load.result()

    def keep_only(self, needs: Iterable[AssetRequest]) -> None:
        for key in self._loads.keys() - {need.key for need in needs}:
            self._loads.pop(key).cancel()

    def close(self) -> None:
        self._loader.shutdown(cancel_futures=True)

    def _load(self, need: AssetRequest) -> Any:
        if need.use in ("model", "prop"):
            is_shaded = self._linear_light and need.use == "model"
            return load_model(need.asset, is_shaded=is_shaded, largest_texture=self._largest)
        largest = min(self._largest, _LARGEST_IN_A_PANEL) if need.use == "panel" else self._largest
        picture = read_picture(need.asset, largest=largest)
        texture = texture_of(
            need.asset.path.name, picture, is_srgb=need.use == "color" and self._linear_light
        )
        if need.use == "panorama":
            texture.set_minfilter(p3d.SamplerState.FT_linear)
            return texture, picture.info.get("xmp", b"")
        if need.use == "panel":
            texture.set_wrap_u(p3d.SamplerState.WM_clamp)
            texture.set_wrap_v(p3d.SamplerState.WM_clamp)
            texture.set_orig_file_size(*picture.info["full size"])
        return texture
