# One resident learns skills that build on each other. Another makes a tool once, and uses it again.
# Afterwards: townsfolk skills workshop.run
name: The workshop
start: 2025-06-17 09:00
duration: 3h
seed: 1
world: alder-ferry

objects:
  Village Green/bench: 20 logs
  Schoolhouse/desk: 20 nails

recipes:
  plank: {needs: log, at: Boatyard/workbench}
  stool: {needs: [plank, nail], at: Boatyard/workbench, takes: 10m}

# To have a stronger model make the tools, and the usual one use them:
# models: {make_tool: gpt-4o, write_skill: gpt-4o}

residents:
  - file: gunnar-lindqvist
    mind: voyager
    starts_at: Boatyard
    # skills: skills.py    # to start with those of an earlier run
    memories: [There are logs on the Village Green., There are nails at the Schoolhouse.]
    goals:
      - task: Make a stool.
        until: {has: stool}
      - task: Bring Wen Jiayi a plank. She is at the Schoolhouse.
        until: {has: plank, who: Wen}
  - file: wen-jiayi
    mind: latm
    starts_at: Schoolhouse
    goals:
      - task: "Put the register in alphabetical order: tomas ida ravi bea"
        until: {answer: bea ida ravi tomas}
        examples: &registers
          - {question: "Put the register in alphabetical order: omar ada lin", answer: ada lin omar}
          - {question: "Put the register in alphabetical order: zoe kit", answer: kit zoe}
          - {question: "Put the register in alphabetical order: eli max gus", answer: eli gus max}
      - task: "Put the register in alphabetical order: yara nils cora hugo wim"
        until: {answer: cora hugo nils wim yara}
        examples: *registers
