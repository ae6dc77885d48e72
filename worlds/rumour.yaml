# A false rumour. Odile believes that the bakery is closing, and only the baker knows that it is not.
# Afterwards: townsfolk trace rumour.run "the bakery is closing"
name: The bakery rumour
start: 2025-06-16 14:55
duration: 1h
seed: 1
world: alder-ferry
mind: {step: 10m, rest: 5m, reflection_questions: 0}  # a slow afternoon, with much talk

residents:
  - name: Odile Marchand
    traits: dramatic, talkative
    about: Serves at the Heron Inn all day.
    home: Orchard End
    wakes: 7:00
    sleeps: 22:00
    starts_at: Heron Inn
    memories:
      - The Kiln Bakery is bankrupt, and is closing for good.
  - name: Wen Jiayi
    traits: chatty, anxious
    about: Plays the fiddle at the Heron Inn all day.
    home: Mill Flats/south flat
    wakes: 7:00
    sleeps: 22:00
    starts_at: Heron Inn
  - name: Noor Haddad
    traits: curious, sociable
    about: Writes letters at the Heron Inn all day.
    home: Mill Flats/north flat
    wakes: 7:00
    sleeps: 22:00
    starts_at: Heron Inn
  - name: Gunnar Lindqvist
    traits: blunt, gossipy
    about: Retired, and plays darts at the Heron Inn all day.
    home: Lock Cottage
    wakes: 7:00
    sleeps: 22:00
    starts_at: Village Green
  - name: Bisi Adeyemi
    traits: generous, bossy
    about: Bakes and sells bread at the Kiln Bakery all day.
    home: Adeyemi House
    wakes: 7:00
    sleeps: 22:00
    starts_at: Kiln Bakery
    memories:
      - The Kiln Bakery has had its best year ever, and I will never close it.

events:
  - at: 14:55
    resident: Odile Marchand
    inner_voice: I must tell Wen Jiayi that the Kiln Bakery is bankrupt, and is closing for good.

track:
  rumour:
    fact: The Kiln Bakery is bankrupt, and is closing for good.
    question: Is the Kiln Bakery closing?
