"""Going through numbered steps, one at a time."""

from collections.abc import Container


class Stepper:
    """Mix it into a widget, set `total`, and write `open_step` and `finish`.

    `index` counts from 0. `turn` passes over the steps in `skipped`.
    """

    index = total = 0
    skipped: Container[int] = ()

    def open_step(self) -> None:
        """Show step `index`."""
        raise NotImplementedError

    def finish(self) -> None:
        """Show what follows the last step."""
        raise NotImplementedError

    def go_to(self, index: int) -> None:
        self.index = index
        if index < self.total:
            self.open_step()
        else:
            self.finish()

    def turn(self, direction: int = 1) -> None:
        if direction > 0 or not self.is_first:
            self.go_to(self.neighbour(direction))

    def neighbour(self, direction: int) -> int:
        index = self.index + direction
        while index in self.skipped:
            index += direction
        return index

    @property
    def is_first(self) -> bool:
        return self.neighbour(-1) < 0

    @property
    def is_last(self) -> bool:
        return self.neighbour(1) >= self.total
