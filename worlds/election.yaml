# Twenty-five residents and two days, after the study of Park et al. One resident knows of a party,
# and one of a candidate for mayor. It takes hours on a laptop, and `resume` goes on after a stop.
name: The party and the election
start: 2025-09-19 06:00  # a Friday
duration: 2 days
seed: 1
world: wrenfield

residents:
  - name: Marisol Castell
    age: 38
    traits: warm, impulsive, talkative
    about: Runs the Lantern Cafe, and serves there all day.
    home: Castell House/front bedroom
    keys: [Lantern Cafe]
    wakes: 6:00
    sleeps: 22:30
    memories:
      - I am throwing a harvest party at the Lantern Cafe on Saturday at 5pm, and everyone is invited.
      - Rafael Castell is my husband, and Lucia Castell is our daughter.
  - name: Rafael Castell
    age: 41
    traits: steady, quiet, practical
    about: Repairs the looms at the Wool Mill. Eats lunch at the Lantern Cafe.
    home: Castell House/front bedroom
    wakes: 6:30
    sleeps: 22:30
    memories:
      - Marisol Castell is my wife, and Lucia Castell is our daughter.
      - Cecily Whitlock has not raised my pay in four years.
  - name: Lucia Castell
    age: 18
    traits: bold, funny, untidy
    about: Studies chemistry at Hill College. Eats lunch at the Lantern Cafe.
    home: Castell House/attic
    wakes: 7:30
    sleeps: 23:30
    memories:
      - Marisol Castell is my mother.
      - I like Tobias Brandt, and have not told him.
  - name: Emeka Okoro
    age: 63
    traits: principled, genial, long-winded
    about: A retired teacher, who gardens at the Allotments and chats in Market Square.
    home: Okoro House
    wakes: 6:30
    sleeps: 22:00
    memories:
      - I am running for mayor in next month's election, and I want everyone to know.
      - Adaeze Okoro is my wife.
      - The Allotments must not be sold to the Wool Mill.
  - name: Adaeze Okoro
    age: 60
    traits: brisk, shrewd, kind
    about: The doctor at the Surgery. Eats lunch at the Lantern Cafe.
    home: Okoro House
    keys: [Surgery]
    wakes: 6:30
    sleeps: 22:00
    memories:
      - Emeka Okoro is my husband, and he should rest more.
      - Hamish Drummond will not take his pills.
  - name: Greta Brandt
    age: 49
    traits: thrifty, sharp, curious
    about: Keeps the General Store all day.
    home: Brandt House/bedroom
    keys: [General Store]
    wakes: 6:30
    sleeps: 22:00
    memories:
      - Jonas Brandt is my husband, and Tobias Brandt is our son.
      - Someone has been stealing apples from my store.
  - name: Jonas Brandt
    age: 52
    traits: jovial, loud, generous
    about: Runs the Drovers Arms, and serves at its bar.
    home: Brandt House/bedroom
    keys: [Drovers Arms]
    wakes: 9:00
    sleeps: 0:00
    memories:
      - Greta Brandt is my wife.
      - Hamish Drummond is my best customer and my oldest friend.
  - name: Tobias Brandt
    age: 19
    traits: shy, thoughtful, bookish
    about: Studies history at Hill College, and reads at the Reading Room.
    home: Brandt House/box room
    wakes: 7:30
    sleeps: 23:00
    memories:
      - Greta Brandt is my mother, and she wants me to take over the store.
      - Lucia Castell makes me laugh.
  - name: Haruto Tanaka
    age: 74
    traits: gentle, precise, forgetful
    about: Grows leeks at the Allotments. Drinks tea at the Lantern Cafe.
    home: Tanaka Cottage
    wakes: 5:30
    sleeps: 21:00
    memories:
      - Yumi Tanaka is my wife of fifty years.
      - Emeka Okoro has the plot next to mine.
  - name: Yumi Tanaka
    age: 71
    traits: lively, nosy, frank
    about: Sells vegetables in Market Square.
    home: Tanaka Cottage
    wakes: 6:00
    sleeps: 21:30
    memories:
      - Haruto Tanaka is my husband, and he keeps losing his keys.
      - Greta Brandt undercuts my prices.
  - name: Cecily Whitlock
    age: 57
    traits: proud, ambitious, cold
    about: Owns the Wool Mill, and does its accounts. Dines at the Drovers Arms.
    home: Whitlock Manor/bedroom
    keys: [Wool Mill]
    wakes: 7:00
    sleeps: 23:00
    memories:
      - I want to buy the Allotments and enlarge the Wool Mill.
      - Emeka Okoro always stands in my way.
      - Piers Whitlock is my nephew.
  - name: Piers Whitlock
    age: 26
    traits: charming, idle, vain
    about: A clerk at the Town Hall, who lingers at the Drovers Arms.
    home: Whitlock Manor/guest room
    wakes: 8:00
    sleeps: 0:00
    memories:
      - Cecily Whitlock is my aunt, and she pays my debts.
      - Farah Rahimi does most of my work.
  - name: Ines Duarte
    age: 21
    traits: earnest, outspoken, driven
    about: Studies politics at Hill College. Writes essays at the Lantern Cafe.
    home: Student Lodgings/room one
    wakes: 7:00
    sleeps: 23:30
    memories:
      - Kwame Mensah and Signe Aalto are my housemates.
      - Young people in this town never vote, and I mean to change that.
  - name: Kwame Mensah
    age: 22
    traits: easygoing, musical, sociable
    about: Studies at Hill College, and plays the piano at the Lantern Cafe.
    home: Student Lodgings/room two
    wakes: 8:00
    sleeps: 0:30
    memories:
      - Ines Duarte and Signe Aalto are my housemates.
      - Marisol Castell gives me lunch for playing.
  - name: Signe Aalto
    age: 23
    traits: reserved, exact, dry
    about: Does research in the laboratory at Hill College. Dislikes parties.
    home: Student Lodgings/room three
    keys: [Hill College]
    wakes: 6:30
    sleeps: 22:30
    memories:
      - Kwame Mensah is my housemate, and he never washes up.
      - The stream below the Wool Mill has dye in it.
  - name: Bronwen Pryce
    age: 45
    traits: tough, loyal, plain-spoken
    about: Weaves at the Wool Mill. Spends her evenings at the Drovers Arms.
    home: Weavers Row/east flat
    wakes: 6:00
    sleeps: 22:30
    memories:
      - Rafael Castell works beside me, and I trust him.
      - The weavers should form a union.
  - name: Anton Volkov
    age: 33
    traits: moody, gifted, absent-minded
    about: Paints portraits in Market Square. Eats at the Lantern Cafe.
    home: Weavers Row/middle flat
    wakes: 8:30
    sleeps: 0:30
    memories:
      - I have not sold a painting since June.
      - Bronwen Pryce is my neighbour, and lends me money.
  - name: Priya Nair
    age: 29
    traits: cheerful, tireless, tactful
    about: The nurse at the Surgery. Shops at the General Store.
    home: Weavers Row/west flat
    keys: [Surgery]
    wakes: 6:30
    sleeps: 22:30
    memories:
      - Adaeze Okoro has taught me all that I know.
      - I moved here in spring, and want to make friends.
  - name: Daniel Sato
    age: 47
    traits: patient, ironic, scholarly
    about: Teaches history at Hill College. Eats lunch at the Drovers Arms.
    home: Sato House
    keys: [Hill College]
    wakes: 7:00
    sleeps: 23:00
    memories:
      - Miriam Sato is my wife.
      - Tobias Brandt is my best student.
  - name: Miriam Sato
    age: 46
    traits: calm, observant, helpful
    about: The librarian at the Reading Room.
    home: Sato House
    keys: [Reading Room]
    wakes: 7:00
    sleeps: 22:30
    memories:
      - Daniel Sato is my husband.
      - The council wants to close the Reading Room on Saturdays.
      - Marisol Castell is my closest friend.
  - name: Hamish Drummond
    age: 69
    traits: grumpy, stubborn, honest
    about: A retired shepherd, who sits in Market Square and drinks at the Drovers Arms.
    home: Gate Lodge/bedroom
    wakes: 6:00
    sleeps: 22:00
    memories:
      - I distrust all politicians.
      - Elspeth Drummond is my granddaughter.
  - name: Elspeth Drummond
    age: 24
    traits: quick, cheeky, inquisitive
    about: Writes the town's newsletter at the Reading Room, and looks for news in Market Square.
    home: Gate Lodge/loft
    wakes: 7:30
    sleeps: 23:30
    memories:
      - Hamish Drummond is my grandfather.
      - I need a story for this week's newsletter.
  - name: Farah Rahimi
    age: 36
    traits: orderly, fair, discreet
    about: The town clerk at the Town Hall. Eats lunch at the Lantern Cafe.
    home: Pear Tree Cottage/bedroom
    keys: [Town Hall]
    wakes: 6:30
    sleeps: 22:30
    memories:
      - Omid Rahimi is my brother.
      - Piers Whitlock is the laziest clerk I have known.
  - name: Omid Rahimi
    age: 31
    traits: dreamy, gentle, hopeful
    about: Cooks at the Lantern Cafe, and writes poems.
    home: Pear Tree Cottage/studio
    keys: [Lantern Cafe]
    wakes: 6:30
    sleeps: 23:00
    memories:
      - Farah Rahimi is my sister.
      - I want to open a restaurant of my own.
  - name: Wilf Garrow
    age: 55
    traits: chatty, restless, unreliable
    about: Delivers parcels to the General Store, the Town Hall and the Wool Mill.
    home: Weavers Row/garret
    wakes: 6:00
    sleeps: 22:00
    memories:
      - Bronwen Pryce is my neighbour.
      - I know everyone's business.

track:
  party:
    fact: Marisol Castell is throwing a harvest party at the Lantern Cafe on Saturday at 5pm.
    question: Have you heard about a party?
    gathering: {place: Lantern Cafe, from: day 2 17:00, to: day 2 19:00}
  election:
    fact: Emeka Okoro is running for mayor.
    question: Do you know who is running for mayor?
