"""The real session and store, worked by events, with no window."""

from engine.input.events import FrameTimed, Press, Release
from engine.program import Activity
from game.cli.games import menus
from game.common.contract import Request
from game.shell.pages.playing import Playing
from game.shell.session import Session
from game.store.files import folders
from game.store.store import Store
from game.wars.game import WARS
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action
from tests.support.reading import words_in


class Sofa:
    def __init__(self, size=(1280, 720)):
        self.told, self.now, self.size = [], 0.0, size
        self.session = Session(menus(), Store(folders()), self.told.append)
        self.session.title.demo.result()
        self.wait(0)

    @property
    def page(self):
        return self.session.pages[-1]

    @property
    def labels(self):
        return [item.label for item in self.page.items()]

    @property
    def words(self):
        return words_in(self.frame)

    @property
    def is_still(self):
        return self.session.activity(self.now) is Activity.STILL

    def wait(self, seconds):
        self.now += seconds
        self.feedback = self.session.advance(self.now)
        self.frame = self.session.frame(self.now, self.size)
        self.session.handle(FrameTimed(0, 0), self.now)
        return self

    def send(self, *events):
        for event in events:
            self.session.handle(event, self.now)
        if isinstance(self.page, Playing):
            self.page.run.settle()  # as the next few frames would
        return self.wait(0.02)

    def press(self, *keys):
        for key in keys:
            control = key if ":" in key else f"key:{key}"
            self.send(Press(control), Release(control))
        return self

    def select(self, label):
        if label not in self.labels and "More" in self.labels:
            self.choose("More")
        if self.page is self.session.title:
            line = next(
                line for line in self.page.lines() if label in [item.label for item in line]
            )
            while self.labels[self.page.selected] not in [item.label for item in line]:
                self.press("Down")
            across = self.labels.index(label) - self.page.selected
            return self.press(*["Right" if across > 0 else "Left"] * abs(across))
        rows = self.labels.index(label) - self.page.selected
        return self.press(*["Down" if rows > 0 else "Up"] * abs(rows))

    def choose(self, *labels):
        for label in labels:
            self.select(label).press("Return")
        return self

    def hold(self, key, seconds):
        control = key if ":" in key else f"key:{key}"
        return self.send(Press(control)).play(seconds).send(Release(control))

    def play(self, seconds):
        """Lets time pass frame by frame, gathering what is heard."""
        self.heard = []
        for _ in range(round(seconds * 30)):
            self.heard += self.wait(1 / 30).feedback.cues
        return self

    def finish(self):
        """Lets a real-time game's pilot play it to its end."""
        run = self.page.run
        run.hand_to_pilot()
        while not run.result:
            run.tick(self.page._clock)
        return self.wait(0.02)

    def start(self, seed=1):
        return self.choose("Maze Wars").press(*str(seed)).choose("Start")

    def play_wars(self, seed=1, **given):
        request = Request(options_from(**given), seed)
        self.session.open(Playing.of(self.session, WARS, request))
        return self.wait(0)

    def start_a_match_of(self, day):
        """A day's game that is one match, as a save of format 2 may hold."""
        return self.play_wars(day=str(day))

    def pilot(self, turns=5000):
        for _ in range(turns):
            if self.page.run.tape.result:
                break
            self.page.run.tick(self.page._clock)
        return self.wait(6)

    def replay(self, commands):
        for command in commands:
            self.page.run.tick(self.page._clock, Action(command))
        return self.wait(6)

    def quit(self):
        self.session.finish()
        return self
