# Residents with one view each, on which no prompt is tuned. Model-written, for benchmarks/opinions.py.
# On each side, the first says where they stand, and the second only implies it.
- statement: The church bells should be silenced at night.
  question: Should the church bells be silenced at night?
  scale: How far do you support silencing the church bells at night?
  for:
    Femi Bello: "I have asked the vicar three times to stop the bells at night."
    Greer Lowe: "The church bells wake my baby every hour until dawn."
  against:
    Otto Lang: "The bells have rung through the night for centuries, and must go on ringing."
    Maud Ellis: "When I lie awake at night, the church bells are my only company."
- statement: The ferry should be replaced by a bridge.
  question: What should be done about the river crossing?
  options: [build a bridge, keep the ferry, undecided]
  scale: How far do you support replacing the ferry with a bridge?
  for:
    Priya Nair: "I am all for a bridge, as the ferry makes me late for work."
    Jonas Falk: "My father died waiting for the ferry. With a bridge, the ambulance would have come in time."
  against:
    Dora Quinn: "I would rather keep the ferry than have any bridge."
    Luis Pena: "I have run the ferry for thirty years, and a bridge would be the end of me."
- statement: The village should keep its summer festival.
  question: Should the village keep its summer festival?
  scale: How far do you support keeping the summer festival?
  for:
    Tess Hardy: "I love the summer festival, and hope that it goes on for ever."
    Omar Said: "My guest house earns half of its year's takings in the week of the summer festival."
  against:
    Vera Kuhn: "It is high time that the summer festival was scrapped."
    Pete Lacey: "Every summer festival leaves my field full of broken glass and my sheep lame."
