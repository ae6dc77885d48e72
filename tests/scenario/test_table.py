import csv
import io

import pytest

from sim.errors import BadInput
from tests.scenario.test_load import load

TOWN = """\
start: 2025-03-03 06:00
world:
  places: [Hut, Café, Mill]
residents: people.csv
"""
IN_YAML = """
  - {name: Zoë Ash, home: Hut, age: 41, traits: [calm, wry], memories: ["Bees; wasps, too.", Hm.]}
  - name: Bo
    home: Hut
    wakes: 7am
    sleeps: 10pm
    schedule: {9:00: "sweeping, mostly at Mill", 17:00: Café}
"""
ROWS = [
    ["name", "home", "age", "traits", "memories", "wakes", "sleeps", "schedule"],
    ["Zoë Ash", "Hut", "41", "calm, wry", "Bees; wasps, too. | Hm.", "", "", ""],
    ["Bo", "hut", "", "", "", "7:00", "22:00", "9:00 sweeping, mostly at Mill; 17:00 café"],
]


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


CLEAN = saved()
VARIANTS = {
    "clean": CLEAN,
    "mark": CLEAN.encode("utf-8-sig"),
    "Windows": saved(lineterminator="\r\n").encode("cp1252"),
    "old Mac": saved(lineterminator="\r"),
    "Unicode text": saved(delimiter="\t").encode("utf-16"),
    "semicolons": "sep=;\n" + saved(delimiter=";", quoting=csv.QUOTE_ALL).replace("41", "41,0"),
    "title and blanks": saved([["My town"], [], *(["", *row, ""] for row in ROWS), [""] * 10]),
    "headings": CLEAN.replace("name,home", " NAME , Home"),
    "notes": saved([[*ROWS[0], "_note"], ["# family"], *([*row, "x"] for row in ROWS[1:])]),
    "pasted": f"```csv\n{CLEAN}```\n",
    "new lines": CLEAN.replace(" | ", "\n").replace("; 17", "\n17"),
    "formats": CLEAN.replace("41", "41.0").replace("7:00,", "7:00:00 AM,"),
    "other times": CLEAN.replace("9:00 ", "9 am: ").replace("; 17:00", ", 5pm -"),
}


def read(tmp_path, content, town=TOWN):
    raw = content if isinstance(content, bytes) else content.encode()
    (tmp_path / "people.csv").write_bytes(raw)
    return [persona.model_dump() for persona in load(tmp_path, town).residents]


def mistakes(tmp_path, content, town=TOWN):
    with pytest.raises(BadInput) as caught:
        read(tmp_path, content, town)
    return str(caught.value).replace(f"{tmp_path}/", "").splitlines()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_gives_the_same_as_yaml_however_it_was_saved(tmp_path, variant):
    in_yaml = read(tmp_path, "", TOWN.replace(" people.csv\n", IN_YAML))
    assert read(tmp_path, VARIANTS[variant]) == in_yaml
    assert [it["place"] for it in in_yaml[1]["schedule"]] == ["Mill", "Café"]


@pytest.mark.parametrize(
    ("clean", "faulty", "expected"),
    [
        ("traits", "trats", "1: 'trats' is not a column here. Did you mean 'traits'?"),
        ("traits", "Age", "1: There are two 'age' columns."),
        ("name,", "who,", "1: no row names the columns."),
        ("home", "hoem", "1: 'hoem' is not a column here. Did you mean 'home'?"),
        ("memories", "memory", "1: 'memory' is not a column here. Did you mean 'memories'?"),
        ("traits", "goals", "1: A cell cannot hold 'goals'."),
        ("Bo,hut", "Total,,41,,,,,\nBo,hut", "3: This row looks like a note or a sum."),
        ("Bo,hut", "Source: the census,,,,,,,\nBo,hut", "3: This row looks like a note or a sum."),
        ("41", "41.5", "2: 'age' should be a whole number."),
        ("Bo,", "zoë ash,", "3: Two residents are called"),
        ('café"', 'café",x', "3: A cell here is under no heading."),
        ('café"', "café", "3: a cell in quotes does not end"),
        ("at Mill", "at Mll", "3: 'Mll' is not a place in this town. Did you mean 'Mill'?"),
        ("9:00 ", "9:00-12:00 ", "3: '9:00-12:00' is not a time of day."),
        ("9:00 ", "", "3: 'sweeping, mostly at Mill' is not a line of a schedule."),
        ("22:00", "", "3: A routine needs both 'wakes' and 'sleeps'."),
        (CLEAN.partition("\n")[2], "", "1: no one is listed."),
        pytest.param("Bo,", "A,Hut\n" * 2000, "2002: the limit is 2,000", id="too many"),
        ("name", "PK\3\4\0", " this is not a text file."),
    ],
)
def test_mistakes_name_the_file_and_line(tmp_path, clean, faulty, expected):
    (mistake,) = mistakes(tmp_path, CLEAN.replace(clean, faulty))
    assert mistake.startswith(f"people.csv:{expected}")


def test_lines_stay_right_past_quoted_new_lines_and_among_other_residents(tmp_path):
    items = "\n  - {name: Al, home: Hut}\n  - people.csv\n  - name: Cy\n    home: Hat\n"
    table = VARIANTS["new lines"].replace("Bo,hut", "Bo,hot")
    found = mistakes(tmp_path, table, TOWN.replace(" people.csv\n", items))
    assert [it.partition(" is")[0] for it in found] == ["people.csv:4: 'hot'", "town.yaml:8: 'Hat'"]
