name: Femi Adeyemi
age: 19
traits: restless, funny, secretive
about: Learns boatbuilding at the Boatyard. Plays darts at the Heron Inn in the evening.
home: Adeyemi House/back bedroom
wakes: 7:00
sleeps: 23:30
memories:
  - Bisi Adeyemi is my mother, and she does not know that I dislike baking.
  - Gunnar Lindqvist is my boss, and never praises my work.
