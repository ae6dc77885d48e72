name: Wen Jiayi
age: 33
traits: dreamy, gentle, forgetful
about: A musician who writes songs on the Village Green. Eats lunch at the Heron Inn.
home: Mill Flats/south flat
wakes: 8:00
sleeps: 0:30
memories:
  - I have not finished a song in a year.
  - Noor Haddad is my neighbour, and has been cold to me lately.
