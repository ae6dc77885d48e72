# A reporter looks into a rumour. Three people repeat it, all from one source, and a ledger and the
# baker say otherwise. Afterwards: townsfolk audit gazette.run
name: The Alder Gazette
start: 2025-06-16 10:00
duration: 2h
seed: 1
world: alder-ferry

objects:
  Kiln Bakery/counter: ledger
  Village Green/notice board:
    notices: [Choir practice has moved to Thursday.]

documents:
  ledger: The Kiln Bakery made a good profit this year, and has renewed its lease until 2030.

residents:
  - name: Elsa Thorne
    about: Writes the Alder Gazette.
    home: Doctor's House
    mind: researcher
    starts_at: Heron Inn
    knows: [Heron Inn, Kiln Bakery, Village Green]
    goals:
      - task: Find out whether the Kiln Bakery is closing, and publish a report on the Village Green.
        until: {cited: 2, board: Village Green/notice board}
        steps: 11
  # A mind with no goals stays where it is, and answers from its memories.
  - file: wen-jiayi
    mind: react
    starts_at: Heron Inn
    memories: [Odile Marchand told me that the Kiln Bakery is bankrupt and is closing.]
  - file: noor-haddad
    mind: react
    starts_at: Heron Inn
    memories: [Odile Marchand told me that the Kiln Bakery is bankrupt and is closing.]
  - file: pavel-novak
    mind: react
    starts_at: Heron Inn
    memories: [Wen Jiayi told me that the Kiln Bakery is bankrupt and is closing.]
  - name: Bisi Adeyemi
    about: Owns the Kiln Bakery.
    home: Adeyemi House
    mind: react
    starts_at: Kiln Bakery
    memories: ["The Kiln Bakery is not closing: I have just ordered a second oven."]
  - file: odile-marchand
    mind: react
