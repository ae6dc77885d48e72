# Four residents, each with another strategy, run errands on the morning of the village fair.
name: Fair morning
start: 2025-06-14 09:30
duration: 1h
seed: 1
world: alder-ferry

objects:
  Kiln Bakery/bread rack: 6 buns
  Boatyard/tool rack: hammer, rope, 2 nails
  Schoolhouse/desk: paper, chalk
  Clinic/desk: 3 bandages
  Village Green/flower bed: 5 roses
  Heron Inn/fireplace: {use: lit}

recipes:
  bunting: {needs: [paper, rope], at: Boatyard/workbench}

residents:
  - file: noor-haddad
    mind: react
    starts_at: Village Green
    memories: [The bandages are kept at the Clinic.]
    goals:
      - task: Bring Gunnar Lindqvist a bandage. He is at the Boatyard.
        until: {has: bandage, who: Gunnar}
  - file: bisi-adeyemi
    mind: autogpt
    role: the head of the fair committee, who sends others to fetch things
    starts_at: Boatyard
    memories: [There is paper at the Schoolhouse., There is rope at the Boatyard.]
    goals:
      - task: Make bunting for the fair.
        until: {has: bunting}
  - file: pavel-novak
    mind: babyagi
    starts_at: Kiln Bakery
    memories: [Roses grow on the Village Green.]
    goals:
      - task: Pick a rose, and give it to Odile Marchand at the Heron Inn.
        until: {has: rose, who: Odile}
  - file: wen-jiayi
    mind: camel
    starts_at: Schoolhouse
    goals:
      - task: Light the fireplace at the Heron Inn.
        until: {used: Heron Inn/fireplace}
      - task: Tell Gunnar Lindqvist, at the Boatyard, that the fair starts at noon.
        until: {said: noon, to: Gunnar}
  # With no goals of their own, these three wait, answer questions and can be sent on errands.
  - file: gunnar-lindqvist
    mind: react
    starts_at: Boatyard
    memories: [There is paper at the Schoolhouse.]
  - file: odile-marchand
    mind: react
    starts_at: Heron Inn
  - file: femi-adeyemi
    mind: react
    starts_at: Boatyard
    memories: [There is paper at the Schoolhouse.]
