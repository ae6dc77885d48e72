# The scenario behind `make run`: half an hour at closing time, with three people in one room.
name: Closing time
start: 2025-06-12 19:35
duration: 30m
seed: 1
world: alder-ferry

residents:
  - file: bisi-adeyemi
    starts_at: Kiln Bakery
    memories:
      - I am holding a lantern party on the Village Green today at 8pm, and everyone is invited.
  - file: noor-haddad
    starts_at: Kiln Bakery
  - file: gunnar-lindqvist
    starts_at: Kiln Bakery

events:
  - at: 19:41
    object: Kiln Bakery/bakehouse/oven
    state: smoking

track:
  party:
    fact: Bisi Adeyemi is holding a lantern party on the Village Green at 8pm.
    question: Have you heard about a party?
    gathering: {place: Village Green, from: 20:00, to: 20:05}
