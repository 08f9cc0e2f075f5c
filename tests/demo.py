"""Plays the game by its keys, and saves the screens as a GIF. It needs the font DejaVu Sans Mono.

Run by `./run demo`.
"""

import os
import sys
from tempfile import TemporaryDirectory

from support.campaign_stage import shipped
from support.pictures import picture_of
from support.stage import battle, menu

from tigertally.tui.toolkit.look import Look

SIZE = 150, 42
KEY, PAUSE = 0.3, 1.5  # seconds


class Film:
    def __init__(self):
        self.frames, self.seconds = [], []

    def begin(self, stage):
        self.stage = stage
        stage.look = stage.terminal = Look(true_colour=True)
        self.show(PAUSE)

    def show(self, seconds):
        self.frames.append(picture_of(self.stage.paint().sheet))
        self.seconds.append(seconds)

    def press(self, *keys):
        for key in keys:
            self.stage.top.press(key)
            while self.stage.timers:
                frame = getattr(self.stage.top, "frame", lambda: None)()
                self.show(frame.seconds if frame else KEY)
                self.stage.tick()
            self.show(KEY)
        self.seconds[-1] = PAUSE


def main(path):
    film = Film()
    film.begin(menu(size=SIZE))
    film.begin(battle("ford", "mortal", seed=3, blue="ai", size=SIZE))
    film.press(*"GfLLKA", *"JJ", "enter")
    film.press(*"GsLL", "enter")
    for _ in range(8):
        film.press("space")
    film.begin(shipped("guandu", size=SIZE).press("enter"))
    film.press(".", "y")
    first, *others = film.frames
    milliseconds = [round(1000 * each) for each in film.seconds]
    first.save(path, save_all=True, append_images=others, duration=milliseconds, loop=0)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        main(sys.argv[1])
