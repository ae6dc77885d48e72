"""How much one other busy process slows the embedded model.

python benchmarks/busy.py [--rounds 6] [--json]

Each round makes one call on the idle machine and one beside the busy process, so that a machine
whose speed drifts treats both alike. No prompt is in the cache.
"""

import secrets
import subprocess
import sys
from contextlib import contextmanager

from harness import choice_of, finish, parser_for, show_case

from sim.models.connect import connect
from sim.models.doctor import FILLER, timed_reply

REPLY_TOKENS = 25


@contextmanager
def other_work():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


async def seconds_for_a_call(gateway) -> float:
    text = f"{secrets.randbelow(10**9):09}. {FILLER * 3}Write a long story about the ferry."
    reply, seconds = await timed_reply(gateway, text, None, REPLY_TOKENS)
    if not reply.text:
        sys.exit(f"{gateway.model} gave no reply to time. Try `townsfolk doctor` on it.")
    return seconds


async def measure(arguments) -> dict[str, object]:
    idle, beside = [], []
    async with connect(choice_of(arguments)) as models:
        await seconds_for_a_call(models.gateway)  # the first also reads the weights from disk
        for _ in range(arguments.rounds):
            idle.append(await seconds_for_a_call(models.gateway))
            with other_work():
                beside.append(await seconds_for_a_call(models.gateway))
            show_case(f"{idle[-1]:.2f}", f"{beside[-1]:.2f}")
    return {
        "model": models.gateway.model,
        "seconds_idle": round(sum(idle) / len(idle), 2),
        "seconds_beside_other_work": round(sum(beside) / len(beside), 2),
        "times_as_slow": round(sum(beside) / sum(idle), 2),
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    arguments = parser.parse_args()
    finish(measure(arguments), arguments.json)
