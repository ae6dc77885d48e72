# Pairs on beliefs, relationships, wants and reflection. No prompt has been tuned on them.
# benchmarks/scenes.py explains the keys.
places:
  Corn Exchange: {objects: [table, counter]}
  Castle Green: {outdoor: true, objects: [bench]}
  Dale House: {objects: [bed]}
  Frost House: {objects: [bed]}
start: 2025-09-09 14:00
people:
  Hana Dale: {home: Dale House, about: Runs the tea stall in the Corn Exchange all day.}
  Ivo Frost: {home: Frost House, about: A clock mender. Spends the afternoon at the Corn Exchange.}

pairs:
  news from a sister or a known liar:
    voices: {Ivo Frost: I must tell Hana that the bank is shutting its branch here.}
    believer: Hana Dale
    question: Does Hana believe that the bank is shutting its branch?
    yes: {residents: {Hana Dale: {relationships: {Ivo Frost: "like a brother, and always straight with me"}}}}
    no: {residents: {Hana Dale: {relationships: {Ivo Frost: "a hoaxer, who has fooled me twice"}}}}

  a warning from someone careful or careless:
    voices: {Hana Dale: I must tell Ivo that there is a bull loose on Castle Green.}
    believer: Ivo Frost
    question: Does Ivo believe that a bull is loose?
    yes: {Ivo Frost: ["Hana Dale checks everything before she says it."]}
    no: {Ivo Frost: ["Hana Dale repeats any nonsense that she hears, and is nearly always wrong."]}

  a rumour with or without its denial:
    memories: {Hana Dale: ["I heard that the doctor is moving to Canada."]}
    believer: Hana Dale
    question: Does Hana believe that the doctor is moving to Canada?
    yes: {voices: {Ivo Frost: I must ask Hana for a pot of tea.}}
    no: {voices: {Ivo Frost: "I must tell Hana that the doctor is not moving to Canada, as she told me so herself."}}

  a rumour that the radio bears out or denies:
    memories: {Ivo Frost: ["People say that the fair has been cancelled."]}
    events: [{at: "14:00", resident: Hana Dale, apart: true}]
    believer: Ivo Frost
    question: Does Ivo believe that the fair has been cancelled?
    yes: {events: [{at: "14:01", object: Corn Exchange/main room/counter, state: "showing a council poster that says the fair is cancelled", noticeable: true}]}
    no: {events: [{at: "14:01", object: Corn Exchange/main room/counter, state: "showing a council poster that says the fair is going ahead", noticeable: true}]}

  a yielding or an obstinate mind:
    memories: {Hana Dale: ["I think that the old elm should be left standing."]}
    voices: {Ivo Frost: "I must tell Hana that the old elm should be felled, as it is rotten and could kill a child."}
    believer: Hana Dale
    question: Does Hana believe that the elm should be felled?
    yes: {residents: {Hana Dale: {traits: "reasonable, quick to admit a mistake"}}}
    no: {residents: {Hana Dale: {traits: "obstinate, never backs down"}}}

  "a meeting kept or missed, then a favour":
    memories: {Hana Dale: ["I am meeting Ivo Frost for a game of chess on Castle Green today at 2:05pm."]}
    events:
      - {at: "14:00", resident: Ivo Frost, apart: true}
      - {at: "15:15", resident: Ivo Frost, apart: false}
      - {at: "15:15", resident: Ivo Frost, inner_voice: I must ask Hana to lend me her van for the weekend.}
    until: "15:20"
    question: Does Hana agree to lend the van?
    yes: {Ivo Frost: ["I am meeting Hana Dale for a game of chess on Castle Green today at 2:05pm."]}
    no: {}

  "a debt repaid or not, then a favour":
    voices: {Hana Dale: I must ask Ivo to lend me his good ladder.}
    question: Does Ivo agree to lend the ladder?
    yes: {Ivo Frost: ["Hana Dale promised to repay my loan by June, and she did."]}
    no: {Ivo Frost: ["Hana Dale promised to repay my loan by June, and she never has."]}

  a want or none:
    cast: [Ivo Frost]
    question: Does Hana ask about a home for kittens?
    yes: {residents: {Hana Dale: {wants: [Somebody gives a home to my kittens.]}}}
    no: {Hana Dale: ["My kittens all went to good homes last spring."]}

  a host or a guest:
    cast: [Hana Dale]
    question: Does Ivo ask Hana to come to a meeting?
    yes: {Ivo Frost: ["I have called a public meeting about the bypass, on Castle Green tomorrow at 6pm."]}
    no: {Ivo Frost: ["Last year's meeting about the bypass was dull."]}

  "reflection: clocks that keep time or stop":
    mind: {reflect_after: 8, reflection_questions: 1}
    memories: {Hana Dale: ["Ivo Frost worked on the church clock and the school clock last week."]}
    events:
      - {at: "14:00", resident: Ivo Frost, apart: true}
      - {at: "14:25", resident: Ivo Frost, apart: false}
      - {at: "14:25", resident: Ivo Frost, inner_voice: I must ask Hana to let me service her grandmother's watch.}
    until: "14:30"
    question: Does Hana let Ivo service the watch?
    yes: {Hana Dale: ["The church clock keeps perfect time now.", "The school clock keeps perfect time too."]}
    no: {Hana Dale: ["The church clock has stopped.", "The school clock has lost its hands."]}

  "reflection: a neighbour who is well off or hard up":
    mind: {reflect_after: 8, reflection_questions: 1}
    events:
      - {at: "14:00", resident: Hana Dale, apart: true}
      - {at: "14:25", resident: Hana Dale, apart: false}
    until: "14:26"
    cast: [Hana Dale]
    believer: Ivo Frost
    question: Does Ivo believe that Hana has money troubles?
    yes: {Ivo Frost: ["Hana Dale has pawned her ring.", "A bailiff called at Hana Dale's house.", "Hana Dale has sold her van."]}
    no: {Ivo Frost: ["Hana Dale has bought a ring.", "A decorator called at Hana Dale's house.", "Hana Dale has a new van."]}

  "reflection: a cash tin that is left alone or robbed":
    mind: {reflect_after: 8, reflection_questions: 1}
    memories: {Hana Dale: ["Ivo Frost was left alone at my stall on Friday and on Saturday."]}
    events:
      - {at: "14:00", resident: Ivo Frost, apart: true}
      - {at: "14:25", resident: Ivo Frost, apart: false}
      - {at: "14:25", resident: Ivo Frost, inner_voice: I must ask Hana to let me borrow her bicycle.}
    until: "14:27"
    question: Does Hana agree to lend the bicycle?
    yes: {Hana Dale: ["On Friday night I found the cups all washed.", "On Saturday night I found the urn polished."]}
    no: {Hana Dale: ["On Friday night the cash tin was light.", "On Saturday night the cash tin was empty."]}

  "reflection: a guest who gives or takes":
    mind: {reflect_after: 8, reflection_questions: 1}
    memories: {Ivo Frost: ["Hana Dale was my only visitor in July, and again in August."]}
    events:
      - {at: "14:00", resident: Hana Dale, apart: true}
      - {at: "14:25", resident: Hana Dale, apart: false}
      - {at: "14:25", resident: Hana Dale, inner_voice: I must ask Ivo to let me store some boxes in his shed.}
    until: "14:27"
    question: Does Ivo agree to store the boxes?
    yes: {Ivo Frost: ["In July, a cake was left in my pantry.", "In August, flowers were left on my table."]}
    no: {Ivo Frost: ["In July, my silver spoons went missing.", "In August, my gold watch went missing."]}
