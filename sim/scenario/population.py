"""Draw the residents and the houses of one group of a population."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from sim.scenario.directory import HOME, WORK, Directory, settled
from sim.scenario.document import Location
from sim.scenario.draft import Between, Group, Job
from sim.scenario.fields import LONGEST_PROSE
from sim.scenario.names import Namer
from sim.scenario.schedule import Stint
from sim.scenario.schema import Persona, PlaceSpec
from sim.world.clock import DAY, HOUR, MINUTE, Hours
from sim.world.town import place_name

ADULT = 18
GENERATION = Between(20, 40)  # years from a parent to a child
TRAITS_EACH = 3
USUAL_RISING = Hours(opens=6 * HOUR + 30 * MINUTE, closes=7 * HOUR + 30 * MINUTE)
USUAL_BEDTIME = Hours(opens=22 * HOUR, closes=23 * HOUR)
USUAL_DAY = (Stint(at=8 * HOUR, activity=WORK), Stint(at=17 * HOUR, activity=HOME))
FRONT_ROOMS = (
    ("kitchen", ["table", "stove"]),
    ("kitchen", ["table", "stove", "cupboard"]),
    ("living room", ["sofa", "table", "stove"]),
    ("parlour", ["armchair", "table", "stove"]),
)

# A line of a schedule: its time, what is done, and the places to choose from.
Line = tuple[int, str, list[str]]


class PopulationSampler:
    def __init__(
        self,
        group: Group,
        rng: random.Random,
        directory: Directory,
        public: Sequence[Sequence[str]],
        complain: Callable[[Location, str], None],
    ) -> None:
        """`public` holds the places that anyone may know of, with those of one kind together."""
        self._group, self._rng, self._directory, self._public = group, rng, directory, public
        self._complain = complain
        self._uses: Counter[tuple[str, str]] = Counter()
        self._homes = self._find(group.home, ("home",))
        self._day = self._read(group.schedule or USUAL_DAY, ("schedule",))
        self._workplaces, self._days = {}, {}
        for title, job in group.work.items():
            self._workplaces[title] = self._find(job.at, ("work", title, "at"))
            self._days[title] = self._read(job.schedule, ("work", title, "schedule"))
        self.houses: dict[str, PlaceSpec] = {}

    def settle(self, namer: Namer) -> Iterator[Persona]:
        group, rng, left = self._group, self._rng, self._group.count
        while left:
            size = min(left, rng.randint(*group.household))
            left -= size
            names = namer.household(size, rng, talks=group.mind == "generative")
            if self._homes:
                home = self._least_used(HOME, self._homes)
            else:
                home = namer.house(names[0].split()[-1], rng)
                self.houses[home] = house_for(size, rng)
            for name, age in zip(names, _ages(size, group.ages, rng), strict=True):
                yield self._persona(name, age, home, [it for it in names if it != name])

    def _persona(self, name: str, age: int, home: str, housemates: list[str]) -> Persona:
        group, rng = self._group, self._rng
        title = self._choose_work(age)
        workplaces = self._workplaces.get(title)
        work = self._least_used(WORK, workplaces) if workplaces else None
        late = rng.randint(0, group.stagger)
        schedule, wakes, sleeps = [], group.wakes, group.sleeps
        if group.mind == "routine":
            wakes, sleeps = wakes or USUAL_RISING, sleeps or USUAL_BEDTIME
            job = group.work.get(title) if work else None
            lines = self._days.get(title) or self._day
            schedule = self._schedule(lines, late, {HOME: home, WORK: work or home}, job)
        keys = [place_name(work)] if work else []
        kinds = rng.sample(self._public, min(group.knows, len(self._public)))
        knows = [*keys, *(place_name(it.place) for it in schedule), *map(rng.choice, kinds)]
        rises, retires = self._sometime(wakes, late), self._sometime(sleeps, late)
        return Persona.model_construct(
            name=name,
            home=home,
            age=age,
            traits=", ".join(rng.sample(group.traits, min(TRAITS_EACH, len(group.traits)))),
            about=_about(title, work, housemates, group.about),
            instructions=group.instructions,
            memories=group.memories,
            knows=tuple(it for it in dict.fromkeys(knows) if it != place_name(home)),
            keys=tuple(keys),
            wakes=rises,
            sleeps=retires,
            mind=group.mind,
            schedule=tuple(schedule),
        )

    def _choose_work(self, age: int) -> str:
        work = self._group.work
        fitting = [title for title, job in work.items() if job.ages.least <= age <= job.ages.most]
        return self._rng.choices(fitting, [work[it].share for it in fitting])[0] if fitting else ""

    def _schedule(
        self, lines: list[Line], late: int, own: Mapping[str, str], job: Job | None
    ) -> list[Stint]:
        stints = []
        for time, activity, places in lines:
            place = self._rng.choice(places)
            doing = activity or (job.activity if job and place == WORK else "")
            stints.append(settled((time + late) % DAY, doing, own.get(place, place)))
        return stints

    def _sometime(self, hours: Hours | None, late: int) -> int | None:
        if hours is None:
            return None
        width = (hours.closes - hours.opens) % DAY
        return (hours.opens + (self._rng.randint(0, width) if width else late)) % DAY

    def _least_used(self, purpose: str, places: list[str]) -> str:
        start = self._rng.randrange(len(places))
        chosen = min(places[start:] + places[:start], key=lambda it: self._uses[purpose, it])
        self._uses[purpose, chosen] += 1
        return chosen

    def _find(self, written: str | None, at: Location) -> list[str]:
        found = self._directory.find(written, [HOME]) if written else []
        if written and not found:
            self._complain(at, self._directory.not_found(written))
        return [place for place in found if place != HOME]

    def _read(self, schedule: Sequence[Stint], at: Location) -> list[Line]:
        lines = []
        for index, stint in enumerate(schedule):
            try:
                lines.append((stint.at, *self._directory.read(stint, [HOME, WORK])))
            except ValueError as error:
                self._complain((*at, index), str(error))
        return lines


def _ages(size: int, allowed: Between, rng: random.Random) -> list[int]:
    """An adult, another near their age, and then children, as far as the range allows."""

    def draw(least: int, most: int) -> int:
        least, most = max(least, allowed.least), min(most, allowed.most)
        return rng.randint(least, most) if least <= most else rng.randint(*allowed)

    has_children = size > 2 and allowed.least < ADULT
    head = draw(ADULT + 10, ADULT + 35) if has_children else draw(ADULT, allowed.most)
    ages = [head, draw(max(ADULT, head - 6), head + 6)]
    ages += [draw(head - GENERATION.most, head - GENERATION.least) for _ in range(size - 2)]
    return ages[:size]


def house_for(size: int, rng: random.Random) -> PlaceSpec:
    front, furniture = rng.choice(FRONT_ROOMS)
    rooms = {front: furniture, "bedroom": ["bed"] * min(size, 2)}
    if size > 2:
        rooms["back bedroom"] = ["bed"] * (size - 2)
    return PlaceSpec.model_validate({"rooms": rooms})


def _about(title: str, work: str | None, housemates: list[str], shared: str) -> str:
    where = f" at {place_name(work)}" if work else ""
    job = f"{title[:1].upper()}{title[1:]}{where}." if title else ""
    others = " and ".join(filter(None, [", ".join(housemates[:-1]), *housemates[-1:]]))
    sentences = (shared, job, f"Lives with {others}." if others else "")
    return " ".join(filter(None, sentences))[:LONGEST_PROSE]
