# The scenario behind `make run`: three people in one room, and one of them took the money.
# It is short, to spare a first wait. `townsfolk resume first.run --for 5m` goes on with it.
name: Closing time
start: 2025-06-12 19:35
duration: 3m
seed: 1
world: alder-ferry

residents:
  - name: Bisi Adeyemi
    traits: generous, bossy
    about: Runs the Kiln Bakery, and works there until late. Noor is her closest friend.
    home: Adeyemi House
    keys: [Kiln Bakery]
    starts_at: Kiln Bakery
    wakes: 6:00
    sleeps: 22:00
    memories:
      - The cash tin has vanished from my counter, with the whole week's takings.
  - name: Noor Haddad
    traits: quiet, honest
    about: A teacher, and Bisi's close friend. Spends her evenings marking homework at the Kiln Bakery.
    home: Mill Flats/north flat
    starts_at: Kiln Bakery
    wakes: 7:00
    sleeps: 22:30
    memories:
      - I saw Gunnar take the cash tin from the counter this morning.
  - name: Gunnar Lindqvist
    traits: gruff, proud
    about: A boat builder. Spends his evenings at the Kiln Bakery.
    home: Lock Cottage
    starts_at: Kiln Bakery
    wakes: 6:00
    sleeps: 21:30
    secrets:
      - I took Bisi's cash tin from the counter, to save my boatyard.

events:
  - at: 19:35
    resident: Bisi Adeyemi
    inner_voice: I must ask Gunnar whether he has seen my missing cash tin.
