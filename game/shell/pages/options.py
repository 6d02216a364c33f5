"""The options. Each takes effect as it is changed."""

from functools import partial
from typing import get_args, get_type_hints

from game.common.settings import FRAME_CAPS, Settings
from game.common.text import plain
from game.shell.menu import Item, Menu, neighbour
from game.shell.page import Shell
from game.shell.pages.rebinding import Rebinding
from game.store.settings import limits


class OptionsMenu(Menu):
    title = "Options"

    def items(self) -> list[Item]:
        pages = (Picture, SoundAndComfort, Cockpit, ControlOptions)
        return [
            *(Item(page.title, partial(self._open, page), help=page.summary) for page in pages),
            self.back_item(),
        ]

    def _open(self, page: type[Menu]) -> None:
        self.shell.open(page(self.shell))


class Picture(Menu):
    title = "Picture"
    summary = "Fullscreen, field of view, HUD size, effects and frame rate."

    def items(self) -> list[Item]:
        shell, cap = self.shell, self.shell.player.settings.frame_cap

        def change_cap(step: int) -> None:
            shell.change(frame_cap=neighbour(FRAME_CAPS, cap, step))

        return [
            switch(shell, "fullscreen", "Fullscreen", "F11 and Alt+Enter change this anywhere."),
            slider(shell, "field_of_view", "Field of view", "A wider window shows more.", unit="°"),
            slider(shell, "hud_size", "HUD size", "It grows as far as the window’s width allows."),
            slider(shell, "render_scale", "Render scale", "Lower is faster. Text stays sharp."),
            choice(
                shell,
                "effects",
                "Effects",
                "Rich has bloom and a mirror floor. Auto suits the driver.",
            ),
            switch(shell, "vsync", "Vsync", "Waits for the display, so that frames never tear."),
            Item("Frame cap", None, f"{cap} a second" if cap else "As the display", change_cap),
            self.back_item(),
        ]


class SoundAndComfort(Menu):
    title = "Sound and comfort"
    summary = "Volume, music, captions, flashes, motion and tips."

    def items(self) -> list[Item]:
        shell, device = self.shell, self.shell.player.settings.sound_device

        def change_device(step: int) -> None:
            shell.change(sound_device=neighbour(("", *shell.sound_devices), device, step))

        return [
            slider(shell, "volume", "Volume"),
            slider(shell, "music", "Music"),
            Item(
                "Sound device",
                None,
                plain(device) or "The default",
                change_device,
                help=plain(device),
                repeats=False,
            ),
            switch(shell, "captions", "Captions", "Names each placed sound and its direction."),
            switch(shell, "reduce_flashes", "Reduce flashes", "No white-out, and no glare."),
            switch(
                shell, "reduce_motion", "Reduce motion", "Cuts in place of sweeps, and no shake."
            ),
            switch(shell, "tips", "Tips", "They switch themselves off when you finish a game."),
            self.back_item(),
        ]


class Cockpit(Menu):
    title = "Chart and warnings"
    summary = "What the console shows, and how much a warning says."

    def items(self) -> list[Item]:
        shell = self.shell
        return [
            choice(
                shell, "instrument", "Instrument", "Auto is the chart, but for the hall’s race."
            ),
            switch(
                shell, "north_up", "North up", "Otherwise the chart turns, so that ahead is up."
            ),
            switch(shell, "name_the_key", "Name the key", "Every warning then says what to press."),
            self.back_item(),
        ]


class ControlOptions(Menu):
    title = "Controls"
    summary = "Keys and buttons, rumble, dead zone and mouse."

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        games = shell.games.values()
        self._rebindings = [
            Rebinding(shell, game, kind) for game in games for kind in ("key", "pad")
        ]

    def items(self) -> list[Item]:
        shell = self.shell
        return [
            *(Item(page.title, partial(shell.open, page)) for page in self._rebindings),
            slider(shell, "rumble", "Rumble"),
            switch(
                shell,
                "playstation_rumble",
                "PlayStation Bluetooth rumble",
                "Other programs may then misread the pad until you reconnect it.",
            ),
            slider(shell, "dead_zone", "Dead zone", "Raise this if a stick drifts."),
            slider(
                shell, "mouse_speed", "Mouse speed", "For looking round, and for swipes.", step=25
            ),
            switch(shell, "invert_mouse", "Invert mouse", "Swaps up and down."),
            self.back_item(),
        ]


def switch(shell: Shell, key: str, label: str, help_text: str = "") -> Item:
    is_on = shell.fullscreen if key == "fullscreen" else getattr(shell.player.settings, key)
    value = "On" if is_on else "Off"
    return Item(
        label,
        None,
        value,
        lambda _: shell.change(**{key: not is_on}),
        help=help_text,
        repeats=False,
    )


def choice(shell: Shell, key: str, label: str, help_text: str) -> Item:
    value, choices = getattr(shell.player.settings, key), get_args(get_type_hints(Settings)[key])

    def change(step: int) -> None:
        shell.change(**{key: neighbour(choices, value, step)})

    return Item(label, None, value.capitalize(), change, help=help_text, repeats=False)


def slider(
    shell: Shell, key: str, label: str, help_text: str = "", step: int = 5, unit: str = "%"
) -> Item:
    value, (least, most) = getattr(shell.player.settings, key), limits(key)

    def adjust(direction: int) -> None:
        shell.change(**{key: min(max(value + direction * step, least), most)})

    return Item(label, None, f"{value}{unit}", adjust, (value - least) / (most - least), help_text)
