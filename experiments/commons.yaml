# townsfolk sweep commons. docs/experiment.md goes through it.
name: Does one broadcast move a vote?
scenario: ../worlds/commons.yaml
seeds: 3
same_map: true
variants:
  control:
  flood warning:
    events:
      - at: "19:05"
        broadcast: Engineers warn that if the Commons is sold and built on, the village will flood every winter.
        from: the radio
      - {at: "19:15", meeting: "Should we sell the Commons?", place: Village Hall, for: 5m, chair: Marcus Hale, vote: [sell, keep]}
