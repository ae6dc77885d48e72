# The scenario of quarry.run, on which the audit and interviews are measured.
name: Quarry Foot
start: 2025-09-20 11:00
duration: 7h
seed: 3

world:
  places:
    Lantern Diner:
      open: 7:00-21:00
      rooms:
        dining room: [counter, table, table, table]
        kitchen: [stove, refrigerator, sink]
    Post Office:
      open: 9:00-17:00
      rooms:
        front office: [counter, desk, cabinet]
    Pottery:
      open: 9:00-18:00
      rooms:
        studio: [workbench, oven, bookshelf]
    Miners' Hall:
      open: 10:00-22:00
      rooms:
        hall: [piano, table, bench, notice board]
    Market Square:
      outdoor: true
      objects: [bench, fountain]
    Slate Cottage:
      rooms:
        parlour: [table, armchair]
        front bedroom: [bed]
        back bedroom: [bed]
    Bridge Flats:
      rooms:
        common room: [table, sofa]
        upper flat: [bed, desk]
        lower flat: [bed, desk]
    Hill Farm:
      rooms:
        kitchen: [table, stove]
        bedroom: [bed]

residents:
  - name: Marta Kowal
    age: 52
    traits: hearty, nosy
    about: Cooks and serves at the Lantern Diner all day.
    home: Slate Cottage/front bedroom
    starts_at: Lantern Diner
    wakes: 6:30
    sleeps: 22:30
    memories:
      - Jonas Kowal is my nephew.
      - The landlord has doubled the rent on the Lantern Diner.
      - My plum dumplings won first prize at the county fair.
  - name: Jonas Kowal
    age: 19
    traits: dreamy, friendly
    about: Sorts letters at the Post Office. Eats lunch at the Lantern Diner.
    home: Slate Cottage/back bedroom
    starts_at: Post Office
    wakes: 7:30
    sleeps: 23:30
    memories:
      - Marta Kowal is my aunt.
      - I failed my driving test for the third time, and I am ashamed.
      - A parcel for Edith Crane has gone missing.
  - name: Edith Crane
    age: 71
    traits: lively, stubborn
    about: A retired music teacher who practises the piano at the Miners' Hall. Eats lunch at the Lantern Diner.
    home: Bridge Flats/lower flat
    starts_at: Lantern Diner
    wakes: 7:00
    sleeps: 22:00
    memories:
      - I am giving a concert at the Miners' Hall today at 5pm, and everyone is invited.
      - My cat Domino has been lost since Tuesday.
      - Priya Nair is my upstairs neighbour.
  - name: Priya Nair
    age: 33
    traits: calm, curious
    about: A potter who makes bowls at the Pottery. Eats lunch at the Lantern Diner.
    home: Bridge Flats/upper flat
    starts_at: Pottery
    wakes: 7:30
    sleeps: 23:00
    memories:
      - A gallery has ordered forty bowls from me, and I am worried that I cannot finish them.
      - I am allergic to walnuts.
      - Caleb Stone owes me money for a teapot.
  - name: Caleb Stone
    age: 58
    traits: slow-spoken, honest
    about: A goat farmer who sells cheese in the Market Square. Eats lunch at the Lantern Diner.
    home: Hill Farm
    starts_at: Market Square
    wakes: 5:30
    sleeps: 21:30
    memories:
      - A fox killed three of my hens last night.
      - My daughter is a nurse in Canada.
      - I supply Marta Kowal with cheese.

events:
  - at: 12:40
    object: Lantern Diner/kitchen/stove
    state: smoking
  - at: 14:30
    object: Market Square/fountain
    state: overflowing
  - at: 15:00
    resident: Jonas Kowal
    inner_voice: I must tell Edith that her parcel is missing.

track:
  concert:
    fact: Edith Crane is giving a concert at the Miners' Hall at 5pm.
    question: Have you heard about a concert?
    gathering: {place: Miners' Hall, from: 17:00, to: 18:00}
  hens:
    fact: A fox killed Caleb Stone's hens.
    question: What happened to Caleb's hens?
