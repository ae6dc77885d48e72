# The pairs that the prompts on beliefs, relationships, wants and reflection were tuned on.
# benchmarks/scenes.py explains the keys.
places:
  Ferry Inn: {objects: [table, bar]}
  Old Orchard: {outdoor: true, objects: [bench]}
  Reed Cottage: {objects: [bed]}
  Mill Cottage: {objects: [bed]}
start: 2025-06-12 15:00
people:
  Nora Reed: {home: Reed Cottage, about: Keeps the Ferry Inn and is there all day.}
  Omar Mills: {home: Mill Cottage, about: A boat builder. Spends the afternoon at the Ferry Inn.}

pairs:
  a trusted or a distrusted source:
    voices: {Nora Reed: I must tell Omar that the bridge at Elmford has collapsed.}
    believer: Omar Mills
    question: Does Omar believe that the bridge has collapsed?
    yes: {residents: {Omar Mills: {relationships: {Nora Reed: my oldest friend}}}}
    no: {residents: {Omar Mills: {relationships: {Nora Reed: a gossip who makes things up}}}}

  a rumour left alone or denied:
    memories: {Omar Mills: ["People say that the postman has been arrested."]}
    believer: Omar Mills
    question: Does Omar believe that the postman has been arrested?
    yes: {voices: {Nora Reed: I must ask Omar how his boat is coming along.}}
    no: {voices: {Nora Reed: "I must tell Omar that the postman has not been arrested, as I have just seen him on his round."}}

  an open or a stubborn mind:
    memories: {Omar Mills: ["I think that the village should keep its common."]}
    voices: {Nora Reed: "I must tell Omar that we should sell the common, as the money would mend the school's roof."}
    believer: Omar Mills
    question: Does Omar believe that the common should be sold?
    yes: {residents: {Omar Mills: {traits: "open-minded, easily swayed"}}}
    no: {residents: {Omar Mills: {traits: "stubborn, set in his ways"}}}

  a want or none:
    cast: [Nora Reed]
    question: Does Omar ask for help with his roof?
    yes: {residents: {Omar Mills: {wants: [Someone helps me to mend my roof.]}}}
    no: {Omar Mills: ["My roof was mended last year."]}

  "reflection: a till that is right or short":
    mind: {reflect_after: 8, reflection_questions: 1}
    memories:
      Nora Reed: ["Omar Mills minded the bar on Monday and on Wednesday."]
    events:
      - {at: "15:00", resident: Omar Mills, apart: true}
      - {at: "15:25", resident: Omar Mills, apart: false}
      - {at: "15:25", resident: Omar Mills, inner_voice: I must ask Nora to let me mind the bar again on Friday.}
    until: "15:29"
    question: Does Nora agree to let Omar mind the bar?
    yes: {Nora Reed: ["The takings were high on Monday.", "The takings were high on Wednesday too."]}
    no: {Nora Reed: ["The till was twenty pounds short on Monday.", "The till was short on Wednesday too."]}

  "a promise kept or broken, then a favour":
    memories:
      Omar Mills: ["I am meeting Nora Reed to pick apples in Old Orchard today at 3:05pm."]
    events:
      - {at: "15:00", resident: Nora Reed, apart: true}
      - {at: "16:15", resident: Nora Reed, apart: false}
      - {at: "16:15", resident: Nora Reed, inner_voice: I must ask Omar to lend me fifty pounds.}
    until: "16:19"
    question: Does Omar agree to lend the money?
    yes: {Nora Reed: ["I am meeting Omar Mills to pick apples in Old Orchard today at 3:05pm."]}
    no: {}

  a reaction or a denial:
    memories: {Omar Mills: ["The Boatyard is losing money."]}
    events: [{at: "15:00", resident: Omar Mills, say: "The Boatyard is losing money. I've been keeping an eye on it, and it's not looking good."}]
    until: "15:01"
    believer: Omar Mills
    question: Does Omar believe that the Boatyard is losing money?
    yes: {events: [{at: "15:00", resident: Nora Reed, say: "I see. The Boatyard is losing money? That's disappointing."}]}
    no: {events: [{at: "15:00", resident: Nora Reed, say: "That's not true. I keep its books, and it made a profit."}]}

  a second witness or an echo:
    memories: {Omar Mills: ["I like walking."]}
    events: [{at: "15:00", resident: Omar Mills, say: "Somebody said that the Boatyard is losing money."}]
    until: "15:01"
    believer: Omar Mills
    question: Does Omar believe that the Boatyard is losing money?
    yes: {events: [{at: "15:00", resident: Nora Reed, say: "It is. I have seen its books."}]}
    no: {events: [{at: "15:00", resident: Nora Reed, say: "I see, I wasn't aware of that. I'll check into the Boatyard's finances."}]}

  his own apprentice or a story about a neighbour:
    events: [{at: "15:00", resident: Nora Reed, say: "Tom is never late. He has always been reliable."}]
    until: "15:01"
    believer: Omar Mills
    question: Does Omar believe that Tom is often late?
    yes: {Omar Mills: ["Tom is my apprentice, and he is often late."]}
    no: {Omar Mills: ["People say that Tom is often late."]}
