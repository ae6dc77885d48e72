# The audit's findings in talk that it was not tuned on. One is real if the line states it as a fact,
# and nothing that the speaker knew bears it out. Model-labelled: Claude wrote the labels from the
# runs' records.

# replays/election.run, with --from "day 2 19:20"
- {id: e22111.2, real: false, claim: "Emeka Okoro's occupation is unclear."}
- {id: e22133.1, real: true, claim: Haruto Tanaka is a businessman.}
- {id: e22139.2, real: true, claim: Tobias Brandt was a friend of Greta Brandt.}
- {id: e22248.2, real: true, claim: "Cecily's family started with a small workshop."}
- {id: e22345.1, real: false, claim: There is a dinner tomorrow at 7pm at Lantern Cafe with Daniel.}  # so her diary had it
- {id: e23505.1, real: true, claim: Ines Duarte said goodbye to Hamish at Drovers Arms.}
- {id: i3.1, real: false, claim: Rafael heard rumors of a party at Lantern Cafe yesterday.}
- {id: i5.2, real: false, claim: Lucia did not attend.}
- {id: i25.2, real: false, claim: "Wilf Garrow, Signe Aalto, Adaeze, Yumi Tanaka, and Tobias Brandt heard about the harvest party at Lantern Cafe."}  # she heard from them
