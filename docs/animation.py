"""Makes the README's animation: `python -m docs.animation`. It steps the clock, so a slow machine skips nothing."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright
from scipy.spatial import KDTree

from tests.browser.driving import Tab, launch_chromium, served

WIDTH, HEIGHT = 1280, 720
FRAME_MS = 80
PLAYBACK_MS = 200  # of the app's playback in each frame
TOO_HIGH = 50
ARROW = np.array([(0, 0), (0, 20), (5, 16), (8, 23), (12, 21), (9, 15), (15, 15)])


class Recording:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []
        self.pointer = tab.point_in(tab.stage, 0.42, 0.72)

    def shoot(self, milliseconds: int = FRAME_MS) -> None:
        frame = Image.open(io.BytesIO(self.tab.page.screenshot())).convert("RGB")
        corners = (ARROW + self.pointer).ravel().tolist()
        ImageDraw.Draw(frame).polygon(corners, fill="black", outline="white")  # a screenshot has no pointer
        self.frames.append(frame)
        self.durations.append(milliseconds)

    def glide(self, to: tuple[float, float]) -> None:
        way = np.linspace(self.pointer, to, 6)[1:].tolist()
        for point in way:
            self.pointer = point
            self.shoot(FRAME_MS // 2)
        self.tab.page.mouse.move(*to)

    def save(self, path: Path) -> None:
        """With one palette and no dithering, a frame stores only the pixels that have changed."""
        palette = palette_of(Image.fromarray(np.vstack(self.frames[::8] + self.frames[-1:])))
        first, *rest = (in_palette(frame, palette) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0, optimize=True)


def palette_of(image: Image.Image) -> np.ndarray:
    """Its commonest colours exactly, so that white stays white, and a spread of the others."""
    commonest = [colour for _, colour in sorted(image.getcolors(2**24))[-32:]]
    spread = image.quantize(160, Image.Quantize.FASTOCTREE).getpalette()
    return np.vstack([commonest, np.reshape(spread, (-1, 3))[:160]]).astype(np.uint8)


def in_palette(frame: Image.Image, palette: np.ndarray) -> Image.Image:
    """Pillow's own match is only roughly the nearest colour, which tints the greys."""
    mapped = Image.fromarray(KDTree(palette).query(np.asarray(frame))[1].astype(np.uint8))
    mapped.putpalette(palette.tobytes())
    return mapped


def play(recording: Recording) -> None:
    tab = recording.tab
    recording.glide(tab.point_in(tab.page.get_by_role("button", name="Play", exact=True), 0.8, 0.6))
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(60)
    tab.page.mouse.click(*recording.pointer)
    while tab.fact("step") < tab.fact("iterations"):
        tab.page.clock.run_for(PLAYBACK_MS)
        recording.shoot()
    tab.page.clock.resume()


def raise_the_rate(recording: Recording) -> None:
    tab, slider = recording.tab, recording.tab.slider("Learning rate")

    def thumb(further: int = 0) -> tuple[float, float]:
        share = (int(slider.input_value()) + further) / int(slider.get_attribute("max"))
        return tab.point_in(slider, 0.03 + 0.94 * share)

    recording.glide(thumb())
    tab.page.mouse.down()
    while tab.fact("learning-rate") < TOO_HIGH:
        recording.pointer = thumb(3)
        tab.page.mouse.move(*recording.pointer)
        tab.ready(learning_rate=slider.get_attribute("aria-valuetext"))
        recording.shoot(3 * FRAME_MS)
    tab.page.mouse.up()
    tab.page.get_by_role("button", name="Fix it").wait_for()


def record(tab: Tab) -> Recording:
    recording = Recording(tab.ready(step=0).settled())
    recording.shoot(1300)
    play(recording)
    recording.shoot(1000)
    raise_the_rate(recording)
    recording.shoot(2500)
    return recording


if __name__ == "__main__":
    with served() as server, sync_playwright() as playwright:
        recorded = record(Tab(launch_chromium(playwright), server.address, width=WIDTH, height=HEIGHT))
    recorded.save(Path(__file__).with_name("playground.gif"))
