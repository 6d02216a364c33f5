"""What to call a control on screen."""

from collections.abc import Iterable, Mapping

from engine.input.events import Event, KeysLabelled, PadsCounted, PointerDown, Press, Tilt

UNBOUND = "none"
_NAMES = {
    "key:Return": "Enter",
    "key:Escape": "Esc",
    "key:Right Shift": "R Shift",
    "key:Up": "↑",
    "key:Down": "↓",
    "key:Left": "←",
    "key:Right": "→",
    "pad:leftshoulder": "LB",
    "pad:rightshoulder": "RB",
    "pad:lefttrigger": "LT",
    "pad:righttrigger": "RT",
    "pad:leftstick": "L3",
    "pad:rightstick": "R3",
    "pad:stickup": "Stick ↑",
    "pad:stickdown": "Stick ↓",
    "pad:stickleft": "Stick ←",
    "pad:stickright": "Stick →",
    "pad:rightstickup": "R stick ↑",
    "pad:rightstickdown": "R stick ↓",
    "pad:rightstickleft": "R stick ←",
    "pad:rightstickright": "R stick →",
    "pad:dpup": "↑",
    "pad:dpdown": "↓",
    "pad:dpleft": "←",
    "pad:dpright": "→",
}


class Prompts:
    """Follows the keyboard's layout, the pads, and whether keys or a pad were used last."""

    def __init__(self) -> None:
        self.pads: frozenset[int] = frozenset()
        self.device = "key"
        self.labels: Mapping[str, str] = {}

    def handle(self, event: Event) -> None:
        match event:
            case Press(control):
                self.device = "pad" if control.startswith("pad:") else "key"
            case Tilt(amount=amount) if amount:
                self.device = "pad"
            case PointerDown():
                self.device = "key"
            case PadsCounted(numbers):
                self.pads = numbers
            case KeysLabelled(labels):
                self.labels = labels

    def label(self, controls: Iterable[str], device: str = "") -> str:
        """The label of the first of these controls that is on a device, or the one in use."""
        on_device = [control for control in controls if control.startswith(device or self.device)]
        return self.name_of(on_device[0]) if on_device else UNBOUND

    def name_of(self, control: str) -> str:
        name = control.partition(":")[2]
        return _NAMES.get(control) or self.labels.get(control) or name[:1].upper() + name[1:]
