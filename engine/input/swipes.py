from engine.rect import Point


class Swipes:
    """Turns each drag into one direction, as soon as it has gone far enough."""

    def __init__(self) -> None:
        self._starts: dict[int, Point] = {}

    def begin(self, pointer: int, at: Point) -> None:
        self._starts[pointer] = at

    def follow(self, pointer: int, at: Point, far_enough: float) -> str | None:
        """Up, down, left or right, if this movement completes a swipe."""
        start = self._starts.get(pointer, at)
        across, down = at[0] - start[0], at[1] - start[1]
        if max(abs(across), abs(down)) < far_enough:
            return None
        self.end(pointer)
        if abs(across) > abs(down):
            return "right" if across > 0 else "left"
        return "down" if down > 0 else "up"

    def end(self, pointer: int) -> None:
        self._starts.pop(pointer, None)
