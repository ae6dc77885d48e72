# Five residents who differ on a town question, a meeting and a vote. docs/experiment.md uses it.
name: The Commons
start: 2025-10-04 19:00
duration: 21m
seed: 1

world:
  places:
    Village Hall: {objects: [lectern, bench, bench, table]}
    The Commons: {outdoor: true, objects: [bench]}

residents:
  - name: Marcus Hale
    traits: persuasive
    about: Chairs the parish council.
    memories: ["I want the Commons sold, because the money would mend the school roof."]
    <<: &evening {wakes: "7:00", sleeps: "23:00"}
  - name: Greta Brandt
    traits: stubborn, blunt
    about: A sheep farmer.
    memories: ["The Commons must never be sold, because my sheep graze there."]
    <<: *evening
  - name: Ada Okoro
    traits: practical
    about: Runs the village pub.
    memories: ["I lean towards selling the Commons, as new houses would bring me customers."]
    <<: *evening
  - name: Lena Novak
    traits: thoughtful
    about: A teacher.
    memories: ["I lean towards keeping the Commons, as the children play there."]
    <<: *evening
  - name: Owen Reed
    traits: open-minded
    about: A carpenter.
    memories: ["I have not made up my mind about selling the Commons, and want to hear both sides."]
    <<: *evening

events:
  - {at: "19:15", meeting: "Should we sell the Commons?", place: Village Hall, for: 5m, chair: Marcus Hale, vote: [sell, keep]}

track:
  sale: {opinion: The village should sell the Commons., every: 15m}

# Short talks and a plainer mind, so that a run takes minutes on a laptop.
mind: {max_lines: 2, step: 2h, wants: off, relationships: off}
