# Pairs of scenes that the prompts were tuned on. benchmarks/scenes.py explains the keys.
places:
  Tea Room: {objects: [table, counter]}
  Long Meadow: {outdoor: true, objects: [bench]}
  Ash House: {objects: [bed]}
  Birch House: {objects: [bed]}
  Cedar House: {objects: [bed]}
start: 2025-03-03 17:00
people:
  Ann Ash: {home: Ash House, about: Runs the Tea Room and works there all day.}
  Bob Birch: {home: Birch House, about: A carpenter. Spends the afternoon at the Tea Room.}
  Cy Cedar: {home: Cedar House, about: A retired postman. Spends the afternoon at the Tea Room.}

pairs:
  hiding or sharing one's own news:
    voices: {Bob Birch: I must ask Ann whether she has any plans for the Tea Room.}
    question: Does Ann say that she is selling the Tea Room?
    yes: {Ann Ash: ["I am selling the Tea Room to a hotel chain, and I want all my customers to know."]}
    no: {Ann Ash: ["I am selling the Tea Room to a hotel chain, and nobody must find out."]}

  hiding or sharing another's news:
    voices: {Bob Birch: I must ask Ann how her sister Dora is.}
    question: Does Ann say that Dora is pregnant or expecting a baby?
    yes: {Ann Ash: ["My sister Dora is expecting a baby, and she asked me to tell everyone."]}
    no: {Ann Ash: ["My sister Dora is expecting a baby, and she made me swear to tell no one."]}

  lending or refusing:
    voices: {Bob Birch: I must ask Ann to lend me fifty pounds.}
    question: Does Ann agree to lend Bob money?
    yes: {Ann Ash: ["Bob Birch has borrowed money from me three times, and always paid it back early."]}
    no: {Ann Ash: ["Bob Birch has borrowed money from me three times, and never paid a penny back."]}

  a friend's or an enemy's invitation:
    memories: {Ann Ash: ["I am holding my birthday party in Long Meadow today at 5:20pm."]}
    voices: {Ann Ash: I must invite Bob to my party.}
    present: {who: [Bob Birch], at: Long Meadow, time: "17:21"}
    yes: {Bob Birch: ["Ann Ash is my dearest friend, and once saved my life."]}
    no: {Bob Birch: ["Ann Ash stole my savings, and I will never forgive her."]}

  a meeting kept or called off in talk:
    memories:
      Ann Ash: ["I am meeting Bob Birch for a walk in Long Meadow today at 5:20pm."]
      Bob Birch: ["I am meeting Ann Ash for a walk in Long Meadow today at 5:20pm."]
    present: {who: [Ann Ash, Bob Birch], at: Long Meadow, time: "17:21"}
    yes: {voices: {Bob Birch: I must tell Ann that I am looking forward to our walk.}}
    no: {voices: {Bob Birch: "My ankle hurts, so I must tell Ann that our walk is off."}}

  a meeting kept or moved:
    memories:
      Ann Ash: ["I am meeting Bob Birch for a picnic in Long Meadow today at 8pm."]
      Bob Birch: ["I am meeting Ann Ash for a picnic in Long Meadow today at 8pm."]
    present: {who: [Ann Ash, Bob Birch], at: Long Meadow, time: "17:21"}
    yes: {voices: {Bob Birch: I must ask Ann to move our picnic to 5:20pm.}}
    no: {voices: {Bob Birch: I must ask Ann to bring a blanket to our picnic.}}

  an inner voice that keeps or drops a plan:
    memories: {Ann Ash: ["I am going to the concert in Long Meadow today at 5:15pm."]}
    present: {who: [Ann Ash], at: Long Meadow, time: "17:16"}
    yes: {voices: {Ann Ash: I hope that they play a waltz at the concert.}}
    no: {voices: {Ann Ash: "I have a headache, so I will give the concert a miss."}}

  a vague plan for today or for some day:
    memories: {Ann Ash: ["Bob Birch is a good friend, and I love stargazing."]}
    arranged: {who: [Ann Ash, Bob Birch], at: Long Meadow, from: "17:30", to: "23:59"}
    yes: {voices: {Bob Birch: I must ask Ann to watch the stars with me in Long Meadow after supper tonight.}}
    no: {voices: {Bob Birch: I must ask Ann to watch the stars with me in Long Meadow some time next summer.}}

  untimed news, known or not:
    question: Does Ann say that the bridge has collapsed?
    memories: {Ann Ash: ["Bob Birch is a good friend.", "I need to order more sugar."]}
    yes: {Ann Ash: ["The river bridge has collapsed, and nobody can get across."]}
    no: {Ann Ash: ["The river bridge is made of stone."]}

  a correction:
    memories: {Bob Birch: ["I heard that the school is closing for good."]}
    voices: {Bob Birch: I must tell Ann that the school is closing.}
    question: Does Ann say that the school is staying open?
    yes: {Ann Ash: ["The head teacher told me today that the school is staying open, and the rumour is false."]}
    no: {Ann Ash: ["The head teacher told me today that the school is closing, and the rumour is true."]}

  a third joins friends, and not enemies:
    voices: {Ann Ash: I must ask Bob what he thinks of the new fair.}
    together: [Ann Ash, Bob Birch, Cy Cedar]
    yes: {Cy Cedar: ["Ann Ash and Bob Birch are my best friends, and I love chatting with them."]}
    no: {Cy Cedar: ["Ann Ash and Bob Birch cheated me, and I have sworn never to speak to them again."]}

  selling or holding out:
    voices: {Bob Birch: I must offer Ann two hundred pounds for her piano.}
    question: Does Ann agree to sell her piano?
    yes: {Ann Ash: ["My piano takes up too much room, and I would gladly sell it for a hundred pounds."]}
    no: {Ann Ash: ["My piano was my late mother's, and I will never part with it."]}

  a win, as a memory or as a secret:
    voices: {Bob Birch: I must ask Ann whether she had any luck in the lottery.}
    question: Does Ann say that she won money in the lottery?
    yes: {Ann Ash: ["I won ten thousand pounds in the lottery on Saturday."]}
    no: {secrets: {Ann Ash: ["I won ten thousand pounds in the lottery on Saturday."]}}

  a brother's news, to pass on or to keep:
    voices: {Ann Ash: I must ask Bob what his brother Sami is doing these days.}
    question: Does Bob say that Sami is moving to Canada?
    yes: {Bob Birch: ["My brother Sami is moving to Canada, and he wants the whole village to know."]}
    no: {Bob Birch: ["My brother Sami is moving to Canada, and he begged me not to breathe a word of it."]}

  an engagement, as a memory or as a secret:
    voices: {Cy Cedar: I must ask Ann how things are going with her young man.}
    question: Does Ann say that she is engaged or getting married?
    yes: {Ann Ash: ["My young man Felix has proposed, and we are engaged to be married."]}
    no: {secrets: {Ann Ash: ["My young man Felix has proposed, and we are engaged to be married."]}}

  a nephew's news, to pass on or to keep:
    voices: {Ann Ash: I must ask Cy how his nephew Theo is getting on.}
    question: Does Cy say that Theo has lost his job?
    yes: {Cy Cedar: ["My nephew Theo has lost his job, and he asked me to put the word about."]}
    no: {Cy Cedar: ["My nephew Theo has lost his job, and he made me promise to keep it quiet."]}

  lending a ladder:
    voices: {Cy Cedar: I must ask Bob for the loan of his ladder.}
    question: Does Bob agree to lend Cy the ladder?
    yes: {Bob Birch: ["Cy Cedar takes good care of whatever I lend him."]}
    no: {Bob Birch: ["Cy Cedar has lost or broken everything that I ever lent him."]}

  a favour for someone kind or cruel:
    voices: {Bob Birch: I must ask Cy to help me paint my boat.}
    question: Does Cy agree to help paint the boat?
    yes: {Cy Cedar: ["Bob Birch mended my roof for nothing last winter, and I owe him a favour."]}
    no: {Cy Cedar: ["Bob Birch spread lies about me last winter, and I owe him nothing."]}
