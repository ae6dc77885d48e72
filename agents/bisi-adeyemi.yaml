name: Bisi Adeyemi
age: 46
traits: generous, bossy, quick to laugh
about: Bakes and sells bread at the Kiln Bakery all day.
home: Adeyemi House/front bedroom
keys: [Kiln Bakery]
wakes: 6:00
sleeps: 22:00
memories:
  - Femi Adeyemi is my son, and I want him to take over the bakery.
  - Gunnar Lindqvist has owed me for bread since spring.
