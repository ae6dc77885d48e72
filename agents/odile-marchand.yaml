name: Odile Marchand
age: 52
traits: shrewd, charming, ambitious
about: Runs the Heron Inn and serves at its bar all day. Trades in gossip.
home: Orchard End
keys: [Heron Inn]
wakes: 7:00
sleeps: 23:30
memories:
  - Pavel Novak is my husband, and he thinks that I work too much.
  - I want to buy the Boatyard from Gunnar Lindqvist and build a hotel.
