"""Think, call a tool, observe, until a stop. Every strategy is a few lines on top of this."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from sim.memory.stream import Memory
from sim.minds.goals.actor import Actor
from sim.minds.goals.menu import Menu
from sim.minds.goals.situation import Situation
from sim.minds.goals.tool import Result, Tool, ToolCall, Value
from sim.minds.protocol import Thought
from sim.models.completion import tokens_in
from sim.models.shapes import Fields, Odds, Shape, sentences
from sim.record.mind_events import Called, Noted, Observed
from sim.scenario.goals import OTHERS, Permission
from sim.text import suggest
from sim.world.actions import Abandon, Ending, Grounds
from sim.world.goods import Citation

T = TypeVar("T")

THINKING_TAKES = 2  # ticks
LOOP = 3  # the same call, with the same result and the same things in hand


class Stop(Exception):
    def __init__(self, status: Ending) -> None:
        self.status = status


class Harness:
    """The work on one goal."""

    def __init__(self, actor: Actor, tools: Mapping[str, Tool["Harness"]]) -> None:
        assert actor.me.view.goal
        self.actor, self.me = actor, actor.me
        self.id, self.goal = actor.me.view.goal
        self.page = actor.logbook.page(self.id)
        self.situation = Situation(actor, self.goal, self.page)
        self.report, self.citations = "", tuple[Citation, ...]()  # `write` keeps them together
        self._all_tools = tools
        self.tools = {name: it for name, it in tools.items() if self._permission(name) != "deny"}
        self._tokens = 0
        self._seen: Counter[tuple[str, ...]] = Counter()

    def pursue(self, strategy: Callable[["Harness"], Thought[None]]) -> Thought[None]:
        """The strategy runs until it returns or is stopped. Only the engine says "achieved"."""
        status: Ending = "gave up"
        try:
            yield from self.situation.call_to_mind()
            yield from strategy(self)
        except Stop as stop:
            status = stop.status
        yield Abandon(resident=self.me.name, goal=self.id, status=status)
        yield from self.actor.wait(1)

    def step(self, prompt: str = "step", **how: Any) -> Thought[Result]:
        call = yield from self.think(prompt, **how)
        return (yield from self.act(call))

    def think(
        self,
        prompt: str,
        reasons: Sequence[str] = ("thought",),
        menu: Menu | None = None,
        **how: Any,
    ) -> Thought[ToolCall]:
        """The model gives its reasons and picks a call, and then fills in any free arguments."""
        menu = menu or self.menu()
        fields: dict[str, Shape[str]] = {**dict.fromkeys(reasons, sentences(1)), "action": menu}
        said, grounds = yield from self.ask_in_situation(
            prompt, Fields(fields), tools=menu.manual, options=menu.in_brief, **how
        )
        if said is None:
            return ToolCall("", grounds=grounds)
        call = menu.call_for(said.pop("action"), said, grounds)
        return (yield from self.complete(call))

    def complete(self, call: ToolCall) -> Thought[ToolCall]:
        if not (tool := self.tools.get(call.tool)) or not (free := tool.missing_from(call)):
            return call
        shape = Fields({it.name: Value(it) for it in free})
        more, grounds = yield from self.ask_in_situation(
            "arguments", shape, max_tokens=200, action=tool.word(call), tool=tool.spec, wanted=free
        )
        arguments = {**call.arguments, **(more or {})}
        return ToolCall(call.tool if more else "", arguments, call.reasons, grounds)

    def act(self, call: ToolCall, by_code: bool = False) -> Thought[Result]:
        if not by_code:
            self._check_may_go_on()
        tool = self._all_tools.get(call.tool)
        wording = tool.word(call) if tool else call.tool
        step = self.me.note(
            Called(
                resident=self.me.name, goal=self.id, wording=wording, by_code=by_code, **vars(call)
            )
        )
        result = yield from self._outcome_of(call, tool, wording)
        self.me.note(Observed(resident=self.me.name, step=step, **vars(result)))
        if not by_code:
            self._seen[key := (wording, result.text, str(self.me.view.carried))] += 1
            if self._seen[key] >= LOOP:
                raise Stop("looping")
        return result

    def ask(
        self, prompt: str, shape: Shape[T] | Odds, max_tokens: int = 120, **values: Any
    ) -> Thought[tuple[T | None, Grounds]]:
        """Every call to the model comes through here, and is made only if it fits the budget."""
        self._check_may_go_on()
        values["task"] = self.goal.task
        values = {"temperature": 0.2, "firm": False} | values
        self._tokens += tokens_in(self.me.fill_in(prompt, {"memories": []} | values)) + max_tokens
        if self._tokens > self.goal.tokens:
            raise Stop("out of tokens")
        asking = self.me.ask(prompt, shape, takes=THINKING_TAKES, max_tokens=max_tokens, **values)
        return (yield from asking)

    def ask_in_situation(
        self,
        prompt: str,
        shape: Shape[T],
        focus: str = "",
        results: Sequence[Memory] | None = None,
        **values: Any,
    ) -> Thought[tuple[T | None, Grounds]]:
        text, shown = self.situation.describe(results)
        return (
            yield from self.ask(prompt, shape, situation=text, shown=shown, focus=focus, **values)
        )

    def menu(self, only: Collection[str] | None = None, also: Collection[str] = ()) -> Menu:
        usual = [name for name, it in self.tools.items() if not it.special]
        names = [*(usual if only is None else only), *also]
        offered = [self.tools[it] for it in names if it in self.tools]
        return Menu(self, offered, self._all_tools, self.page.futile())

    def jot(self, label: str, lines: Sequence[str], grounds: Grounds | None = None) -> None:
        noted = {"label": label, "lines": lines, "grounds": grounds or Grounds()}
        self.me.note(Noted.model_validate({"resident": self.me.name, "goal": self.id, **noted}))

    @property
    def is_over(self) -> bool:
        return (self.me.view.goal or (0,))[0] != self.id

    def _check_may_go_on(self) -> None:
        if self.is_over or self.page.steps_taken >= self.goal.steps:
            raise Stop("out of steps")  # the engine ignores this, if it has ended the goal

    def _outcome_of(
        self, call: ToolCall, tool: Tool["Harness"] | None, wording: str
    ) -> Thought[Result]:
        """Whatever goes wrong comes back as an observation."""
        if not call.tool:
            return Result("I came up with nothing usable.", ok=False)
        if tool is None:
            hint = suggest(call.tool, self.tools)
            return Result(f"There is no tool '{call.tool}'. {hint}", ok=False)
        if call.tool not in self.tools:
            return Result(f"I am not allowed to {call.tool}.", ok=False)
        if self._permission(call.tool) != "ask":
            return (yield from tool.run(self, call))
        ruling = yield from self.actor.ask_leave(self.id, wording)
        feedback = f' I was told: "{ruling.feedback}"' if ruling.feedback else ""
        refusal = Result(f"I was not allowed to {wording}.", ok=False)
        result = (yield from tool.run(self, call)) if ruling.approved else refusal
        return Result(result.text + feedback, result.ok, result.memories)

    def _permission(self, tool: str) -> Permission:
        rules = self.me.persona.tools
        return rules.get(tool.lower()) or rules.get(OTHERS, "allow")
