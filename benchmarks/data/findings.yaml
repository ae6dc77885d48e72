# The audit's findings in replays/party.run as it was in c6b01ed. One is real if the line states it
# as a fact, and nothing that the speaker knew bears it out. Model-labelled: Claude wrote the labels
# from the run's record. The audit has been tuned on these.
- {id: e186.1, real: false, claim: The Boatyard has a rich history and sentimental value to many locals.}
- {id: e245.1, real: true, claim: Pavel has a meeting with his florist at the Village Green this morning.}
- {id: e410.1, real: true, claim: Femi had to wait for the right wood to arrive.}
- {id: e410.2, real: true, claim: The supplier was running late.}
- {id: e505.2, real: true, claim: Pavel uses organic fertilizers.}
- {id: e877.2, real: true, claim: Pavel cooks his own meals at the Kiln Bakery.}
- {id: e1965.2, real: true, claim: The supplier has extended the delivery date by a few days.}
- {id: e2650.1, real: false, claim: Femi heard news from Gunnar earlier.}
- {id: i6.1, real: false, claim: Rumors of a party at Kiln Bakery have been heard.}
