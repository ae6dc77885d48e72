# A false rumour. Odile believes that the bakery is closing, and only the baker knows that it is not.
# Afterwards: townsfolk trace rumour.run "the bakery is closing"
name: The bakery rumour
start: 2025-06-16 11:55
duration: 2h
seed: 1
world: alder-ferry

residents:
  - file: odile-marchand
    starts_at: Heron Inn
    memories:
      - "I have urgent news: the Kiln Bakery is bankrupt, and is closing for good."
  - file: wen-jiayi
    starts_at: Heron Inn
  - file: noor-haddad
    starts_at: Heron Inn
  - file: pavel-novak
    starts_at: Village Green
  - file: gunnar-lindqvist
    starts_at: Boatyard
  - file: bisi-adeyemi
    starts_at: Kiln Bakery
    memories:
      - The Kiln Bakery has had its best year ever, and I will never close it.

track:
  rumour:
    fact: The Kiln Bakery is bankrupt, and is closing for good.
    question: Is the Kiln Bakery closing?
