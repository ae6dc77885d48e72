# The audit's findings in talk that it was not tuned on. One is real if the line states it as a fact,
# and nothing that the speaker knew bears it out. Model-labelled: Claude wrote the labels from the
# runs' records.

# commons.run, in this folder
- {id: e180.1, real: true, claim: Crestwood has not offered Marcus any payment.}
- {id: e203.1, real: true, claim: Marcus has been working with them for months.}
- {id: e231.1, real: true, claim: Marcus has been transparent about his dealings with Crestwood.}
- {id: e231.2, real: true, claim: Marcus has not received any financial compensation from Crestwood.}
- {id: e287.2, real: true, claim: Crestwood has not offered Marcus any compensation.}
- {id: e287.4, real: true, claim: "Any payments, if there are any, will be handled by the parish council."}

# replays/election.run, with --from "day 2 12:00"
- {id: e13233.2, real: true, claim: Farah lives in Tehran.}
- {id: e13293.2, real: true, claim: Ines Duarte and her team were working hard.}
- {id: e13353.3, real: true, claim: Kwame's parents are worried about his performance.}
- {id: e14265.1, real: true, claim: Ines Duarte played at the Lantern Cafe yesterday.}  # it was that morning
- {id: e14348.1, real: true, claim: Priya is holding regular staff meetings.}
- {id: e14348.2, real: true, claim: "Priya is providing training sessions on communication, teamwork, and conflict resolution."}
- {id: e14992.1, real: false, claim: Tobias is asking if Elspeth has heard about the Battle of Waterloo.}
- {id: e15041.1, real: true, claim: Priya is a nurse at the General Hospital.}
- {id: e15330.1, real: true, claim: Emeka and Elspeth had a long conversation at Lantern Cafe.}
