# A thousand residents: four who think and talk, among extras who follow a schedule with no model.
# `townsfolk check market-town --residents` lists them all.
name: Market day
start: 2025-06-14 07:45
duration: 16h
seed: 1

world:
  places:
    Market Square: {outdoor: true, objects: [stall, stall, stall, stall, stall, fountain, bench]}
    # `names` and `count` repeat a place. Its workers and customers spread over the copies.
    Cafe:
      names: [Copper Kettle, Blue Door, Corner Cup, Magpie Cafe, Toast Rack, Little Spoon]
      count: 12
      open: 7:00-19:00
      objects: [counter, coffee machine, table, table, table]
    Inn:
      names: [Fox Inn, Drovers Inn, Plough Inn, Anchor Inn, Bell Inn, Swan Inn, Oak Inn, Star Inn]
      open: 11:00-23:00
      objects: [bar, fireplace, table, table, table, dartboard]
    Shop: {count: 16, open: 8:00-18:00, objects: [counter, shelves, barrel]}
    Workshop: {count: 16, open: 7:00-18:00, objects: [workbench, workbench, tool rack]}
    Office: {count: 10, open: 8:00-18:00, objects: [desk, desk, desk, cabinet]}
    School: {count: 8, open: 8:00-16:00, objects: [blackboard, desk, desk, desk, desk, bookshelf]}
    Park: {count: 8, outdoor: true, objects: [bench, bench, flower bed]}

population:
  - count: 4
    household: 2
    ages: 25-60
    traits: [chatty, curious, blunt, generous, proud, anxious]
    work: {stallholder: Market Square}
    wakes: 6:30
    sleeps: 22:30

  - count: 996
    mind: routine
    household: 1-5
    ages: 6-85
    traits: [brisk, cheerful, dreamy, gruff, patient, shy, tidy, wry]
    wakes: 6:15-7:15
    sleeps: 21:30-23:30
    stagger: 45m  # each runs late by their own share of this
    schedule:
      7:00: having breakfast at home
      7:45: work
      12:00: eating lunch at Cafe or Park or Inn
      13:15: work
      17:00: unwinding at Inn or Park or Market Square
      19:00: having supper at home
    work:
      shopkeeper: {at: Shop, ages: 18-66, share: 3, activity: serving customers}
      joiner: {at: Workshop, ages: 18-66, share: 4, activity: making furniture}
      clerk: {at: Office, ages: 18-66, share: 3, activity: keeping the books}
      waiter: {at: Cafe, ages: 18-66, activity: waiting on tables}
      pupil:
        at: School
        ages: 6-17
        schedule: {7:45: learning at work, 15:00: playing at Park, 17:30: home}
      retired:
        ages: 67+
        schedule: {9:00: shopping at Shop or Market Square, 11:00: chatting at Cafe, 14:00: home}

events:
  - {at: 8:05, object: Market Square/stall 2, state: on fire}
