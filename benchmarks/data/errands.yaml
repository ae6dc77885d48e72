# Ten errands, from easy to hard, for benchmarks/errands.py. Each is run in a town of its own.
town:
  start: 2025-04-07 09:00
  duration: 3h
  world:
    places:
      Square: {outdoor: true, objects: [fountain, notice board]}
      Chapel: {objects: [bell, pew]}
      Mill: {objects: [bin, millstone]}
      Farm: {objects: [basket, trough]}
      Library: {objects: [shelf, desk, chest]}
      Cookhouse: {objects: [oven, table]}
      Cottage: {objects: [bed]}
  objects:
    Chapel/bell: {use: rung}
    Chapel/pew: candle, small key
    Mill/bin: 5 flour, sack
    Farm/basket: 5 eggs, 5 apples, spade
    Library/shelf: atlas, almanac
    Library/chest: {holds: deed, locked: true, needs: small key}
    Square/notice board: {notices: ["Found: a spade. It was left at the Farm."]}
  recipes:
    cake: {needs: [flour, egg], at: Cookhouse/oven}
    pastry: {needs: flour, at: Cookhouse/table}
    pie: {needs: [pastry, apple], at: Cookhouse/oven}
  residents:
    - {name: Tess Arden, home: Cottage, starts_at: Square}
    - name: Hugo Marsh
      home: Cottage
      starts_at: Mill
      mind: react
      memories: [I left the almanac at the Library.]

errands:
  - goal: {task: Ring the bell in the Chapel., until: {used: Chapel/bell}}
    shortest: 2
  - goal: {task: Fetch the atlas from the Library., until: {has: atlas}}
    shortest: 2
  - goal: {task: Take your parcel to Hugo Marsh at the Mill., until: {has: parcel, who: Hugo}}
    carries: parcel
    shortest: 2
  - goal:
      task: Go to the Mill and tell Hugo Marsh that the bridge is flooded.
      until: {said: bridge flooded, to: Hugo}
    shortest: 2
  - goal: {task: Find the lost spade. The notice board may say where it is., until: {has: spade}}
    shortest: 3
  - goal: {task: Bring Hugo Marsh an apple. He is at the Mill., until: {has: apple, who: Hugo}}
    memories: [Apples grow at the Farm.]
    shortest: 4
  - goal: {task: Get the almanac. Hugo Marsh at the Mill knows where it is., until: {has: almanac}}
    shortest: 4
  - goal: {task: Get the deed from the locked chest in the Library., until: {has: deed}}
    memories: [The small key to the chest is in the Chapel.]
    shortest: 5
  - goal: {task: Bake a cake., until: {has: cake}}
    memories: [Flour is kept at the Mill., The Farm has eggs.]
    shortest: 6
  - goal: {task: "Make a pie, and give it to Hugo Marsh at the Mill.", until: {has: pie, who: Hugo}}
    memories: [Flour is kept at the Mill., Apples grow at the Farm.]
    shortest: 9
