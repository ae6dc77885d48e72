"""The schema for editors is written by hand, as a key may be written in several forms."""

import json

import jsonschema
import pytest
import yaml

from sim.scenario import draft, events, goals, goods, schema, settings
from sim.scenario.bundled import DATA, bundled_names
from tests.towns import village

SCHEMA = json.loads((DATA / "worlds/scenario.schema.json").read_text())
SECTIONS = {
    "room": (schema.RoomSpec,),
    "place": (draft.DraftPlace,),
    "world": (draft.DraftWorld,),
    "resident": (schema.Persona, "file"),
    "secret": (schema.Secret,),
    "object": (goods.ObjectSpec,),
    "recipe": (goods.Recipe,),
    "condition": (goals.Condition,),
    "example": (goals.ExampleSpec,),
    "goal": (goals.GoalSpec,),
    "job": (draft.Job,),
    "group": (draft.Group,),
    "event": (events.ScriptedEvent,),
    "gathering": (events.Gathering,),
    "tracked": (events.Tracked,),
    "retrieval": (settings.RetrievalSettings, "preset"),
    "mind": (settings.MindSettings, "preset"),
}


def keys_of(section, *more):
    return {it.alias or name for name, it in section.model_fields.items()}.union(more)


def test_it_has_just_the_keys_that_are_read():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert set(SCHEMA["properties"]) == keys_of(draft.Draft)
    listed = {
        key: set(it["properties"])
        for key, it in SCHEMA["definitions"].items()
        if "properties" in it
    }
    assert listed == {key: keys_of(*it) for key, it in SECTIONS.items()}


@pytest.mark.parametrize("name", bundled_names("worlds"))
def test_bundled_scenarios_fit_it(name):
    written = yaml.safe_load((DATA / "worlds" / f"{name}.yaml").read_text())
    jsonschema.validate(json.loads(json.dumps(written, default=str)), SCHEMA)


def test_a_misspelt_key_does_not():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(village({"trats": "shy"}), SCHEMA)
