name: Pavel Novak
age: 58
traits: patient, modest, stubborn
about: Tends the flowers on the Village Green. Eats lunch at the Kiln Bakery.
home: Orchard End
wakes: 6:30
sleeps: 22:00
memories:
  - Odile Marchand is my wife, and I am against her plan for a hotel.
  - I have had dizzy spells, and have not told Imogen Reyes, the doctor.
