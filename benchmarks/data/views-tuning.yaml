# As views.yaml, but the prompts were tuned on these.
- statement: The village school should close.
  question: Should the village school close?
  scale: How far do you support closing the village school?
  for:
    Clive Ward: "A school with nine pupils is a waste of money. They would do better in town."
  against:
    Pia Lund: "The school is the heart of the village, and I will fight to save it."
- statement: Dogs should be banned from the beach.
  question: Should dogs be banned from the beach?
  scale: How far do you support a ban on dogs on the beach?
  for:
    Una Reid: "I do not want dogs on the beach, as one bit my daughter."
  against:
    Abel Frost: "My old spaniel lives for her run on the sand."
- statement: A wind farm should be built on the ridge.
  question: Should a wind farm be built on the ridge?
  scale: How far do you support a wind farm on the ridge?
  for:
    Imran Shah: "We need clean power, and turbines on the ridge cannot come soon enough."
    Bea Cole: "The wind farm would pay me rent for my land, so I hope that it goes ahead."
  against:
    Hugh Pratt: "Turbines would ruin the ridge, and I have signed the petition to stop them."
    Mei Tan: "I dread the noise of a wind farm above my cottage."
- statement: Cars should be banned from the High Street.
  question: Should cars be banned from the High Street?
  scale: How far do you support banning cars from the High Street?
  for:
    Olga Berg: "My son was nearly run over in the High Street, and I want the cars gone."
    Sam Dunn: "The High Street would be a far nicer place without traffic."
  against:
    Rosa Vidal: "If people cannot drive to my High Street shop, I shall go out of business."
    Ted Moss: "I cannot walk far, so a ban on cars would shut me out of the High Street."
- statement: The old cinema should be demolished.
  question: What should be done with the old cinema?
  options: [demolish it, restore it, undecided]
  scale: How far do you support demolishing the old cinema?
  for:
    Karl Weiss: "The old cinema is a rat-ridden eyesore, and the sooner it comes down the better."
    Nia Hughes: "We need flats, and the only room for them is where the old cinema stands."
  against:
    Joan Abara: "I met my husband in the old cinema, and it would break my heart to lose it."
    Yusuf Kaya: "I lead the campaign to reopen the old cinema."
- statement: The weekly market should move to Sunday.
  question: Should the weekly market move to Sunday?
  scale: How far do you support moving the weekly market to Sunday?
  for:
    Dev Rao: "I work on Fridays, so I have never been able to go to the market. Sunday would suit me."
    Elsa Nyman: "A Sunday market would bring twice as many people to my cheese stall."
  against:
    Colm Byrne: "Sunday is for church and rest, and I will not have a market on it."
    Ruth Adler: "The market has been on Fridays for three hundred years, and there it should stay."
- statement: The council tax should go up.
  question: Should the council tax go up?
  scale: How far do you support raising the council tax?
  for:
    Tariq Aziz: "I would gladly pay more council tax to get the roads mended."
    Wendy Cho: "Unless the council raises its tax, the day centre that my mother needs will shut."
  against:
    Len Foster: "I can barely pay my council tax as it is."
    Sofia Marin: "The council wastes what it has, and does not deserve a penny more."
- statement: The library should close on Mondays.
  question: Should the library close on Mondays?
  scale: How far do you support closing the library on Mondays?
  for:
    Ivo Marsh: "Without the saving from shutting on Mondays, the library cannot buy any books."
  against:
    Gail Roy: "Monday is my only day off, and I spend it in the library."
- statement: The bypass should be built.
  question: Should the bypass be built?
  scale: How far do you support building the bypass?
  for:
    Hal Stone: "Lorries shake my house all night, and only a bypass would take them away."
  against:
    Zara Ali: "I am no friend of the bypass, whatever my husband says."
- statement: The pool should stay open.
  question: Should the pool stay open?
  scale: How far do you support keeping the pool open?
  for: {}
  against:
    Rex Dale: "The pool loses money every year, and we cannot go on paying for it."
- statement: The church bells should be silenced at night.
  question: Should the church bells be silenced at night?
  scale: How far do you support silencing the church bells at night?
  for:
    Femi Bello: "I have asked the vicar three times to stop the bells at night."
    Greer Lowe: "The church bells wake my baby every hour until dawn."
  against:
    Otto Lang: "The bells have rung through the night for centuries, and must go on ringing."
    Maud Ellis: "When I lie awake at night, the church bells are my only company."
- statement: The ferry should be replaced by a bridge.
  question: What should be done about the river crossing?
  options: [build a bridge, keep the ferry, undecided]
  scale: How far do you support replacing the ferry with a bridge?
  for:
    Priya Nair: "I am all for a bridge, as the ferry makes me late for work."
    Jonas Falk: "My father died waiting for the ferry. With a bridge, the ambulance would have come in time."
  against:
    Dora Quinn: "I would rather keep the ferry than have any bridge."
    Luis Pena: "I have run the ferry for thirty years, and a bridge would be the end of me."
- statement: The village should keep its summer festival.
  question: Should the village keep its summer festival?
  scale: How far do you support keeping the summer festival?
  for:
    Tess Hardy: "I love the summer festival, and hope that it goes on for ever."
    Omar Said: "My guest house earns half of its year's takings in the week of the summer festival."
  against:
    Vera Kuhn: "It is high time that the summer festival was scrapped."
    Pete Lacey: "Every summer festival leaves my field full of broken glass and my sheep lame."
