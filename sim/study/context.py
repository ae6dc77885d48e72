"""A run and a model, set up for a study."""

import logging

from sim.models.choice import LOCAL, MULTILINGUAL
from sim.models.connect import Models, local_embedder
from sim.models.embedders import VectorCache
from sim.record.calls import Attempt, Message
from sim.record.notebook import CannotKeep, Notebook
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.judge import Judge

log = logging.getLogger("townsfolk")


class StudyContext:
    """With no notebook, nothing is kept."""

    def __init__(self, run: RunReader, models: Models, notebook: Notebook | None = None) -> None:
        self.run = run
        self.models = models
        self.notebook = notebook
        self.history = History(run)
        self.judge = Judge(models.gateway, self.note_call)
        self.shared_answers: dict[tuple[Message, ...], object] = {}  # by the prompt
        ran_on = {model for _, model, _ in run.usage()}
        if notebook and (others := models.providers.keys() - ran_on):
            notebook.keep_providers({model: models.providers[model] for model in others})
        embedder = models.embedder
        if (embedder.name, run.meta("embedder")) == (LOCAL, MULTILINGUAL):
            embedder = local_embedder(multilingual=True)
        # The vectors of two embedders are never mixed: with another, memories are embedded anew.
        same_embedder = embedder.name == run.meta("embedder")
        self.vectors = VectorCache(embedder, run.vectors() if same_embedder else None)

    def note_call(self, purpose: str, attempt: Attempt) -> None:
        if self.notebook:
            self.notebook.keep_call(purpose, attempt)


def notebook_if_writable(run: RunReader) -> Notebook | None:
    try:
        return Notebook(run.path)
    except CannotKeep:
        log.warning("%s cannot be written, so what the model says is not kept.", run.path)
        return None
