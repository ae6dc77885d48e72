# Eight residents, one day. Only the baker knows about the party: who else will, by the evening?
name: The bakery party
start: 2025-06-13 06:00
duration: 24h
seed: 1
world: alder-ferry

residents:
  - file: bisi-adeyemi
    memories:
      - I am throwing a party at the Kiln Bakery today at 6pm, and everyone is invited.
  - femi-adeyemi
  - gunnar-lindqvist
  - noor-haddad
  - wen-jiayi
  - odile-marchand
  - pavel-novak
  - imogen-reyes

events:
  - at: 11:15
    object: Heron Inn/kitchen/sink
    state: flooding
  - at: 15:00
    resident: Pavel Novak
    inner_voice: I must tell Imogen about my dizzy spells.

track:
  party:
    fact: Bisi Adeyemi is throwing a party at the Kiln Bakery at 6pm.
    question: Have you heard about a party?
    gathering: {place: Kiln Bakery, from: 18:00, to: 20:00}
