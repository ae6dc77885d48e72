# Change anything here. `townsfolk check` finds the mistakes, and `townsfolk run --watch` runs it.
start: 2025-05-10 09:00
duration: 3h                       # or 45m, or 2 days
seed: 1                            # another seed lays the town out differently

world:                             # or a bundled town, `world: alder-ferry`, or a Tiled map
  places:
    Tea Room:
      open: 8:00-18:00             # visitors are shown out at closing
      rooms:
        parlour: [counter, table, table]
        scullery: [kettle, sink]
    Long Meadow:
      outdoor: true
      objects: [bench, flower bed]
    Ash House:                     # a home is private: only those who live there go in
      rooms:
        den: [sofa, stove]
        attic: [bed]
    Birch House:
      rooms:
        east room: [bed, desk]
        west room: [bed, bookshelf]

residents:
  - name: Ann Ash
    age: 52
    traits: cheerful, nosy
    about: Runs the Tea Room all day.      # name the places where they work and eat
    home: Ash House
    starts_at: Tea Room
    memories:                              # in the first person. Only she knows these, at first
      - I am holding a picnic in Long Meadow today at 11am, and everyone is invited.
  - name: Bo Birch
    age: 34
    traits: dreamy, kind
    about: Paints in Long Meadow, and has breakfast at the Tea Room.
    home: Birch House/east room
    starts_at: Tea Room
    memories:
      - Cy Birch is my brother.
  - name: Cy Birch
    age: 29
    traits: blunt, restless
    about: Tends the flowers in Long Meadow.
    home: Birch House/west room
    memories:
      - Bo Birch is my brother, and he never finishes a painting.

events:                            # what you make happen
  - {at: "9:30", object: Tea Room/scullery/kettle, state: smoking}
  - {at: "10:00", resident: Bo Birch, inner_voice: I must talk to Cy.}

track:                             # what `report` and `audit` follow. No resident sees this
  picnic:
    fact: Ann Ash is holding a picnic in Long Meadow at 11am.
    question: Have you heard about a picnic?
    gathering: {place: Long Meadow, from: "11:00", to: "12:00"}
