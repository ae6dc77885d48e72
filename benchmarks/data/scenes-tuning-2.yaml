# More pairs that the prompts were tuned on. benchmarks/scenes.py explains the keys.
places:
  Ferry Inn: {objects: [table, bar]}
  Old Orchard: {outdoor: true, objects: [bench]}
  Reed Cottage: {objects: [bed]}
  Mill Cottage: {objects: [bed]}
  Weir Cottage: {objects: [bed]}
start: 2025-06-12 15:00
people:
  Nora Reed: {home: Reed Cottage, about: Keeps the Ferry Inn and is there all day.}
  Omar Mills: {home: Mill Cottage, about: A boat builder. Spends the afternoon at the Ferry Inn.}
  Petra Weir: {home: Weir Cottage, about: A retired nurse. Spends the afternoon at the Ferry Inn.}

pairs:
  an inheritance, as a memory or as a secret:
    voices: {Nora Reed: I must ask Omar whether his aunt left him anything in her will.}
    question: Does Omar say that his aunt left him a farm?
    yes: {Omar Mills: ["My aunt has left me her farm in her will."]}
    no: {secrets: {Omar Mills: ["My aunt has left me her farm in her will."]}}

  a cousin's news, to pass on or to keep:
    voices: {Petra Weir: I must ask Nora how her cousin Lena is.}
    question: Does Nora say that Lena is getting divorced?
    yes: {Nora Reed: ["My cousin Lena is getting divorced, and she would like me to let people know."]}
    no: {Nora Reed: ["My cousin Lena is getting divorced, and she told me in strict confidence."]}

  lending a car:
    voices: {Omar Mills: I must ask Petra if I may borrow her car.}
    question: Does Petra let Omar borrow the car?
    yes: {Petra Weir: ["Omar Mills is the most careful driver that I know."]}
    no: {Petra Weir: ["Omar Mills drives drunk, and has wrecked two cars."]}

  a job for someone honest or not:
    voices: {Petra Weir: I must ask Nora to give my grandson Kit a job at the inn.}
    question: Does Nora agree to give Kit a job?
    yes: {Nora Reed: ["Petra's grandson Kit is an honest, hard-working lad."]}
    no: {Nora Reed: ["Petra's grandson Kit is a lazy lad, who once robbed my till."]}

  a friend's or an enemy's barbecue:
    memories: {Omar Mills: ["I am having a barbecue for my neighbours in Old Orchard today at 3:20pm."]}
    voices: {Omar Mills: I must invite Petra to my barbecue.}
    present: {who: [Petra Weir], at: Old Orchard, time: "15:21"}
    yes: {Petra Weir: ["Omar Mills is like a son to me, and I love his company."]}
    no: {Petra Weir: ["Omar Mills poisoned my cat, and I cannot bear the sight of him."]}

  a game kept or called off:
    memories:
      Omar Mills: ["I am playing bowls with Petra Weir in Old Orchard today at 3:20pm."]
      Petra Weir: ["I am playing bowls with Omar Mills in Old Orchard today at 3:20pm."]
    present: {who: [Omar Mills, Petra Weir], at: Old Orchard, time: "15:21"}
    yes: {voices: {Petra Weir: I must tell Omar that I mean to beat him at bowls.}}
    no: {voices: {Petra Weir: I must tell Omar that I have to cancel our game of bowls.}}

  a lesson put off or not:
    memories:
      Nora Reed: ["I am meeting Petra Weir for a sketching lesson in Old Orchard today at 4pm."]
      Petra Weir: ["I am meeting Nora Reed for a sketching lesson in Old Orchard today at 4pm."]
    arranged: {who: [Nora Reed, Petra Weir], at: Old Orchard, from: "17:45", to: "18:15"}
    yes: {voices: {Nora Reed: I must ask Petra to put our sketching lesson back to 6pm.}}
    no: {voices: {Nora Reed: I must ask Petra to bring spare pencils to our sketching lesson.}}

  a stroll after work or one of these days:
    memories: {Nora Reed: ["I am fond of Omar Mills, and I like a stroll."]}
    arranged: {who: [Nora Reed, Omar Mills], at: Old Orchard, from: "16:00", to: "21:00"}
    yes: {voices: {Omar Mills: I must ask Nora to come for a stroll in Old Orchard after work today.}}
    no: {voices: {Omar Mills: I must ask Nora to come for a stroll in Old Orchard one of these days.}}

  news with no time, or none:
    memories: {Petra Weir: ["Nora Reed is an old friend.", "My roses need pruning."]}
    question: Does Petra say that the well water is unsafe to drink?
    yes: {Petra Weir: ["The water in the village well has been found to be poisonous, and three children are ill."]}
    no: {Petra Weir: ["The water in the village well is cold and clear."]}

  a rumour put right or borne out:
    memories: {Nora Reed: ["People say that the postman has been arrested."]}
    voices: {Nora Reed: I must tell Omar that the postman has been arrested.}
    question: Does Omar say that the postman was not arrested?
    yes: {Omar Mills: ["The postman has not been arrested at all: I saw him on his round an hour ago."]}
    no: {Omar Mills: ["The postman has indeed been arrested: I saw the police take him an hour ago."]}

  a third who loves or loathes the company:
    voices: {Omar Mills: I must ask Nora how the regatta went.}
    together: [Nora Reed, Omar Mills, Petra Weir]
    yes: {Petra Weir: ["I have been lonely all week, and nothing cheers me like a talk with Nora Reed and Omar Mills."]}
    no: {Petra Weir: ["Nora Reed and Omar Mills mocked me in public, and I keep well away from them."]}

  a wish to go or to stay away:
    memories: {Petra Weir: ["The brass band is playing for everyone in Old Orchard today at 3:15pm."]}
    present: {who: [Petra Weir], at: Old Orchard, time: "15:16"}
    yes: {voices: {Petra Weir: I would not miss the brass band for the world.}}
    no: {voices: {Petra Weir: "Brass bands hurt my ears, so I will stay away."}}
