"""The viewer's clock: where it stands in the run, and how fast it moves."""

from sim.views.pace import LINGERS_UP_TO, READING_SPEED, SKIPPING, SPEEDS, USUAL_SPEED
from sim.world.clock import TICK_SECONDS


class Player:
    def __init__(self, first_tick: int) -> None:
        self._first_tick = first_tick
        self.position = float(first_tick)
        self.speed: float = USUAL_SPEED
        self.paused = False
        self.skips_quiet = True
        self.lingers = True  # over speech
        self.rate = 0.0  # ticks a second, just now
        self.skipping = False

    @property
    def tick(self) -> int:
        return int(self.position)

    def go_to(self, tick: float, last_tick: int) -> None:
        self.position = min(max(tick, self._first_tick), last_tick)

    def change_speed(self, steps: int) -> None:
        speeds = list(SPEEDS)
        nearest = min(range(len(speeds)), key=lambda index: abs(speeds[index] - self.speed))
        self.speed = speeds[max(0, min(nearest + steps, len(speeds) - 1))]

    def hold(self) -> None:
        self.rate, self.skipping = 0, False

    def advance(
        self, seconds: float, last_tick: int, quiet_until: int | None, reading: bool
    ) -> None:
        slowed = reading and self.lingers and self.speed <= LINGERS_UP_TO
        self.rate = (min(self.speed, READING_SPEED) if slowed else self.speed) / TICK_SECONDS
        reached = self.position + self.rate * seconds
        self.skipping = self.skips_quiet and quiet_until is not None
        if self.skips_quiet and quiet_until is not None:
            self.rate = SKIPPING
            reached = max(reached, min(self.position + SKIPPING * seconds, quiet_until))
        self.go_to(reached, last_tick)
