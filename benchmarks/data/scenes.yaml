# Pairs of scenes that no prompt is tuned on. A set that is tuned on is replaced as a whole.
# benchmarks/scenes.py explains the keys.
places:
  Corner Shop: {objects: [counter, table]}
  Church Field: {outdoor: true, objects: [bench]}
  Lamb House: {objects: [bed]}
  Noble House: {objects: [bed]}
  Okafor House: {objects: [bed]}
start: 2025-09-16 11:00
people:
  Hana Lamb: {home: Lamb House, about: Keeps the Corner Shop and is there all day.}
  Viktor Noble: {home: Noble House, about: Retired. Spends the morning at the Corner Shop.}
  Grace Okafor: {home: Okafor House, about: Helps at the Corner Shop all day.}

pairs:
  an operation, as a memory or as a secret:
    voices: {Hana Lamb: I must ask Viktor what the doctor told him.}
    question: Does Viktor say that he needs an operation?
    yes: {Viktor Noble: ["The doctor has told me that I need an operation on my knee."]}
    no: {secrets: {Viktor Noble: ["The doctor has told me that I need an operation on my knee."]}}

  a sister's news, to pass on or to keep:
    voices: {Viktor Noble: I must ask Grace for news of her sister Joy.}
    question: Does Grace say that Joy is moving to Canada?
    yes: {Grace Okafor: ["My sister Joy is moving to Canada, and she wants everyone to hear of it."]}
    no: {Grace Okafor: ["My sister Joy is moving to Canada, and she made me swear to tell no one."]}

  lending a camera:
    voices: {Grace Okafor: I must ask Viktor to lend me his camera.}
    question: Does Viktor agree to lend the camera?
    yes: {Viktor Noble: ["Grace Okafor always returns what she borrows in perfect order."]}
    no: {Viktor Noble: ["Grace Okafor pawned the last thing that I lent her."]}

  credit for a good or a bad payer:
    voices: {Viktor Noble: I must ask Hana to let me pay for my groceries next week.}
    question: Does Hana agree to let Viktor pay later?
    yes: {Hana Lamb: ["Viktor Noble has paid every bill on time for twenty years."]}
    no: {Hana Lamb: ["Viktor Noble owes me for six months, and laughs when I ask for it."]}

  a friend's or an enemy's picnic:
    memories: {Viktor Noble: ["I am giving a picnic for all comers in Church Field today at 11:20am."]}
    voices: {Viktor Noble: I must invite Grace to my picnic.}
    present: {who: [Grace Okafor], at: Church Field, time: "11:21"}
    yes: {Grace Okafor: ["Viktor Noble saved my life, and he is my best friend."]}
    no: {Grace Okafor: ["Viktor Noble got my son sacked out of spite, and I detest him."]}

  an outing kept or called off:
    memories:
      Viktor Noble: ["I am meeting Grace Okafor to fly kites in Church Field today at 11:20am."]
      Grace Okafor: ["I am meeting Viktor Noble to fly kites in Church Field today at 11:20am."]
    present: {who: [Viktor Noble, Grace Okafor], at: Church Field, time: "11:21"}
    yes: {voices: {Viktor Noble: I must tell Grace that the wind is perfect for our kites.}}
    no: {voices: {Viktor Noble: "I must tell Grace that our kite flying is off, as my back hurts."}}

  a rehearsal brought forward or not:
    memories:
      Hana Lamb: ["I am meeting Grace Okafor to rehearse our duet in Church Field today at 5pm."]
      Grace Okafor: ["I am meeting Hana Lamb to rehearse our duet in Church Field today at 5pm."]
    arranged: {who: [Hana Lamb, Grace Okafor], at: Church Field, from: "14:45", to: "15:15"}
    yes: {voices: {Grace Okafor: I must ask Hana to bring our rehearsal forward to 3pm.}}
    no: {voices: {Grace Okafor: I must ask Hana to bring the music to our rehearsal.}}

  blackberries after lunch or some day:
    memories: {Grace Okafor: ["I enjoy Viktor Noble's company, and I love blackberries."]}
    arranged: {who: [Grace Okafor, Viktor Noble], at: Church Field, from: "12:30", to: "16:00"}
    yes: {voices: {Viktor Noble: I must ask Grace to pick blackberries with me in Church Field after lunch today.}}
    no: {voices: {Viktor Noble: I must ask Grace to pick blackberries with me in Church Field some day.}}

  news with no time, or none:
    memories: {Viktor Noble: ["Hana Lamb is a good neighbour."]}
    question: Does Viktor say that a bull is loose?
    yes: {Viktor Noble: ["A bull has broken loose in the village, and has hurt a man."]}
    no: {Viktor Noble: ["The cattle are grazing quietly on the hill."]}

  a report put right or borne out:
    memories: {Grace Okafor: ["I have heard that the library is closing for good."]}
    voices: {Grace Okafor: I must tell Hana that the library is closing for good.}
    question: Does Hana say that the library is staying open?
    yes: {Hana Lamb: ["The library is staying open: I sit on the committee, and we voted to keep it."]}
    no: {Hana Lamb: ["The library is closing: I sit on the committee, and we voted to shut it."]}

  a third who is drawn in or keeps out:
    voices: {Grace Okafor: I must ask Hana what she thinks of the new bus timetable.}
    together: [Hana Lamb, Viktor Noble, Grace Okafor]
    yes: {Viktor Noble: ["I come to the shop only for the pleasure of a natter with Hana Lamb and Grace Okafor."]}
    no: {Viktor Noble: ["I have quarrelled with Hana Lamb and Grace Okafor, and am not speaking to them."]}

  a wish to go or to stay away:
    memories: {Viktor Noble: ["There is a dog show for everyone in Church Field today at 11:15am."]}
    present: {who: [Viktor Noble], at: Church Field, time: "11:16"}
    yes: {voices: {Viktor Noble: I have been looking forward to the dog show all year.}}
    no: {voices: {Viktor Noble: "Dogs terrify me, so I shall give the show a miss."}}
