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
