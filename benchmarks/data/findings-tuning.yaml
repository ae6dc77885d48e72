# Findings that the audit was tuned on, each labelled before that, as in findings.yaml.
# Some are no longer found.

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
# replays/election.run, with --from "day 2 15:45"
- {id: e18171.1, real: false, claim: Signe specializes in the laboratory at the university.}
- {id: e18187.1, real: true, claim: "Priya has a prior commitment that she can't change."}
- {id: e18443.1, real: true, claim: Adaeze is a 60 year old man.}
- {id: e18776.2, real: true, claim: "It's a surprise announcement."}
- {id: e19119.1, real: true, claim: Ines Duarte is a retired teacher.}
- {id: e19119.2, real: true, claim: Ines Duarte lives at the Allotments.}
- {id: e19323.1, real: true, claim: The meeting tomorrow at 7pm at Lantern Cafe is to discuss the harvest party.}
- {id: e19326.1, real: true, claim: Hamish Drummond said goodbye to Anton.}
- {id: e19376.2, real: false, claim: Tobias will be there.}  # a promise
- {id: e19565.2, real: true, claim: The Drovers Arms is in the town of Willow Creek.}
- {id: e19627.2, real: true, claim: Farah heard that Anton mentioned that Kwame is thinking about the impact on the trust and morale of everyone involved.}  # he said it of Greta
- {id: e19754.1, real: false, claim: Bronwen knows about the meeting at Lantern Cafe tomorrow at 7pm.}
- {id: e20080.1, real: true, claim: "Adaeze is Elspeth Drummond's doctor."}
- {id: e20203.1, real: false, claim: Signe knows about the meeting at Lantern Cafe tomorrow at 7pm.}
- {id: e20259.1, real: true, claim: The current voting dates for the upcoming Town Council elections are on the 15th and 22nd of next month.}
- {id: e20308.1, real: true, claim: Haruto is an all-purpose chef at Lantern Cafe.}
- {id: e21106.1, real: false, claim: Priya is a nurse at the surgery shops at the General Store.}
- {id: e21544.1, real: false, claim: Yumi is aware of the meeting at the Lantern Cafe tomorrow at 7pm.}
- {id: e21867.1, real: true, claim: Tobias is a chemistry student at Hill College.}
# replays/election.run, with --from "day 1 13:00"
- {id: e5499.1, real: false, claim: Marisol Castell and Ines will be at the harvest party at Lantern Cafe tomorrow at 5pm.}
- {id: e5501.1, real: true, claim: "Kwame is Omid Rahimi's friend."}
- {id: e5686.2, real: true, claim: "Greta's store has had a lot of orders to fulfill."}
- {id: e5711.1, real: false, claim: Adaeze has great news.}
- {id: e5730.1, real: true, claim: Greta has already counted 20 orders.}
- {id: e5917.1, real: false, claim: Marisol is the owner of Lantern Cafe.}  # she runs it
- {id: e6046.2, real: true, claim: Tobias is a 19th century historian.}
- {id: e6079.1, real: true, claim: Elspeth is a 24-year-old from 221B Baker Street.}
- {id: e6079.2, real: false, claim: Elspeth works at the Reading Room.}
- {id: e6112.2, real: false, claim: It showcases the strategic brilliance of the Duke of Wellington and the resilience of the French Empire.}  # an opinion
