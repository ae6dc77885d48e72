"""How fast a replay plays, in simulated seconds to a real one."""

from sim.world.clock import HOUR

SPEEDS = {
    1: "real time",
    5: "5×",
    15: "15×",
    30: "30×",
    60: "60×",
    300: "300×",
    1440: "a day a minute",
}
USUAL_SPEED = 30
READING_SPEED = 6
LINGERS_UP_TO = 60  # faster than this, the user is not reading
SKIPPING = 1.5 * HOUR  # ticks a second
