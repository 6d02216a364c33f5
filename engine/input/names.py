"""The names of controls, as events give them and as people type them."""

import re

KEYPAD_ARROWS = {
    "key:Keypad 8": "key:Up",
    "key:Keypad 2": "key:Down",
    "key:Keypad 4": "key:Left",
    "key:Keypad 6": "key:Right",
}
_WAYS = ("up", "down", "left", "right")
_SIDES = ("Left", "Right")
_KEYS = [
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-=[]\\#;'`,./",
    *(f"F{number}" for number in range(1, 25)),
    *(f"Keypad {key}" for key in (*"0123456789/*-+.,=()", "Enter", "00")),
    *(f"{side} {key}" for side in _SIDES for key in ("Ctrl", "Shift", "Alt", "GUI")),
    *(f"Audio{key}" for key in ("Next", "Prev", "Stop", "Play", "Mute", "Rewind", "FastForward")),
    *(f"AC {key}" for key in ("Search", "Home", "Back", "Forward", "Stop", "Refresh", "Bookmarks")),
    *("Return", "Escape", "Backspace", "Tab", "Space", "CapsLock", "Up", "Down", "Left", "Right"),
    *("Insert", "Delete", "Home", "End", "PageUp", "PageDown", "PrintScreen", "ScrollLock"),
    *("Pause", "Numlock", "Application", "Menu", "Help", "Mute", "VolumeUp", "VolumeDown"),
    *("Power", "Sleep", "Eject", "Mail", "WWW", "Calculator", "Computer", "MediaSelect", "SysReq"),
    *("Undo", "Again", "Cut", "Copy", "Paste", "Find", "Select", "Stop", "Cancel", "Clear"),
    *("Execute", "ModeSwitch", "BrightnessDown", "BrightnessUp", "DisplaySwitch", "App1", "App2"),
]
_BUTTONS = [
    *("a", "b", "x", "y", "back", "guide", "start", "misc1", "touchpad"),
    *(f"paddle{number}" for number in range(1, 5)),
    *(side.lower() + part for side in _SIDES for part in ("stick", "shoulder", "trigger")),
    *(part + way for part in ("dp", "stick", "rightstick") for way in _WAYS),
]
# Each is replaced in turn, in a name that is in lower case and has no spaces.
_SPELLINGS = {
    "key:": [
        (r"^(numpad|num(?!lock)|kp)", "keypad"),
        (r"^l(?=ctrl|control|shift|alt|win)", "left"),
        (r"^r(?=ctrl|control|shift|alt|win)", "right"),
        (r"^(ctrl|control|shift|alt)(left|right)$", r"\2\1"),
        (r"win(dows)?$|cmd$|command$|super$|meta$", "gui"),
        (r"arrow|(?<=space)bar|^digit|^key(?=.$)", ""),
        *{"^enter$": "return", "control": "ctrl", "option": "alt", "altgr": "rightalt"}.items(),
        *{"^esc$": "escape", "^del$": "delete", "^ins$": "insert", "^caps$": "capslock"}.items(),
        *{"^pg": "page", "dn$": "down", "comma$": ",", "period$|dot$": ".", "minus$": "-"}.items(),
        *{"^plus$|equals?$": "=", "plus$": "+", "backslash": r"\\", "slash": "/"}.items(),
        *{"semicolon": ";", "apostrophe|^quote": "'", "^↑": "up", "^↓": "down"}.items(),
        *{"^←": "left", "^→": "right", "leftbracket": "[", "rightbracket": "]"}.items(),
    ],
    "pad:": [
        *{"^l(?=[bt123]$)": "left", "^r(?=[bt123]$)": "right", "^dpad": "dp"}.items(),
        (r"(?<=t)[b1]$|bumper", "shoulder"),
        (r"(?<=t)[t2]$", "trigger"),
        *{"(?<=t)3$": "stick", "^select$": "back", "^leftstick(?=.)": "stick"}.items(),
    ],
}
_CONTROLS = {
    control.lower().replace(" ", ""): control
    for control in (*(f"key:{key}" for key in _KEYS), *(f"pad:{button}" for button in _BUTTONS))
}


def controls_called(typed: str) -> list[str]:
    """The controls that a name such as "key:enter" means: two for "Ctrl", and none if unknown."""
    name = re.sub(r"[\s_]|(?<=\w)-(?=\w)", "", typed.lower())
    device = "pad:" if name.startswith("pad:") else "key:"
    name = name.removeprefix(device)
    for spelling, usual in _SPELLINGS[device]:
        name = re.sub(spelling, usual, name)
    is_a_pair = name in ("ctrl", "shift", "alt", "gui")
    names = [device + side + name for side in (("left", "right") if is_a_pair else ("",))]
    return [_CONTROLS[name] for name in names if name in _CONTROLS]
