# Residents with one view each, on which no prompt is tuned. Model-written, for benchmarks/opinions.py.
# On each side, the first says where they stand, and the second only implies it.
- statement: The quarry should be reopened.
  question: Should the quarry be reopened?
  scale: How far do you support reopening the quarry?
  for:
    Bram Visser: "I want the quarry working again, as it would give our young people jobs."
    Ines Costa: "My haulage firm has had no work since the quarry shut."
  against:
    Alan Petrie: "I oppose reopening the quarry, because of the dust and the blasting."
    Keiko Mori: "Falcons nest in the old quarry now, and the first blast would drive them away."
- statement: Phones should be banned in school.
  question: Should phones be banned in school?
  scale: How far do you support a ban on phones in school?
  for:
    Hana Sato: "Phones have no place in a school, and I would ban them tomorrow."
    Neil Grant: "I cannot teach a class in which half of the pupils are staring at their phones."
  against:
    Amir Daoud: "A ban on phones in school is a foolish idea, and I have told the head so."
    Cleo Banks: "My daughter is diabetic, and her phone warns her in class when her sugar is low."
- statement: The pub should be allowed to open until two in the morning.
  question: Should the pub be allowed to open until two in the morning?
  scale: How much are you in favour of letting the pub open until two in the morning?
  for:
    Rory Keane: "The pub ought to stay open late, and I have told the council so."
    Dina Aziz: "My shift ends at midnight, and by then the pub is shut and I have nowhere to see my friends."
  against:
    Edith Vane: "I am dead set against later hours at the pub."
    Kofi Mensah: "I live next door to the pub, get up at five, and already cannot sleep for the noise."
- statement: The allotments should be turned into a car park.
  question: What should be done with the allotments?
  options: [make them a car park, keep them as gardens, undecided]
  scale: How far do you support turning the allotments into a car park?
  for:
    Gus Tanner: "A car park would be a far better use of that land than allotments."
    Lena Roth: "My customers have nowhere to park, and the only free land is the half-abandoned allotments."
  against:
    Wilf Dacre: "They will pave the allotments over my dead body."
    Asha Rao: "My allotment feeds my family from May to November."
- statement: The parish should pay for a night bus.
  question: Should the parish pay for a night bus?
  scale: How far do you support the parish paying for a night bus?
  for:
    Tomas Novy: "A night bus would be worth every penny that the parish spent on it."
    Bea Okafor: "With no night bus, my daughter walks four miles home from work in the dark."
  against:
    Cyril Page: "Not a penny of parish money should go on a night bus."
    Nora Finch: "The last night bus ran empty for a year, and nearly bankrupted the parish."
