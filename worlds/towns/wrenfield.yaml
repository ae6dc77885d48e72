# A hill town for 25 people. Scenarios use it with `world: wrenfield`.
places:
  Lantern Cafe:
    open: 7:00-21:00
    rooms:
      dining room: [counter, coffee machine, table, table, table, piano]
      galley: [stove, sink, refrigerator]
  Drovers Arms:
    open: 11:00-23:30
    rooms:
      taproom: [bar, table, table, fireplace, dartboard]
      cellar: [barrel, barrel]
  General Store:
    open: 8:00-19:00
    objects: [counter, shelves, shelves, barrel]
  Town Hall:
    open: 9:00-17:00
    rooms:
      chamber: [table, notice board, bench]
      records office: [desk, cabinet]
  Hill College:
    open: 8:00-20:00
    rooms:
      lecture room: [blackboard, desk, desk, desk]
      laboratory: [workbench, computer, sink]
  Reading Room:
    open: 9:00-19:00
    objects: [desk, bookshelf, bookshelf, armchair, table]
  Surgery:
    open: 8:00-18:00
    rooms:
      waiting room: [desk, bench, plant]
      consulting room: {objects: [couch, cabinet], capacity: 2}
  Wool Mill:
    open: 7:00-18:00
    rooms:
      weaving shed: [workbench, workbench, machine, crate]
      counting house: [desk, safe]
  Market Square:
    outdoor: true
    objects: [fountain, stall, stall, bench, notice board]
  Allotments:
    outdoor: true
    objects: [vegetable bed, vegetable bed, well, bench]
  Castell House:
    rooms: {kitchen: [table, stove], front bedroom: [bed, wardrobe], attic: [bed, desk]}
  Okoro House:
    rooms: {parlour: [sofa, table, stove], bedroom: [bed, wardrobe]}
  Brandt House:
    rooms: {kitchen: [table, stove, armchair], bedroom: [bed], box room: [bed, desk]}
  Tanaka Cottage:
    rooms: {kitchen: [table, stove], bedroom: [bed, bookshelf]}
  Whitlock Manor:
    rooms: {drawing room: [sofa, piano, fireplace], bedroom: [bed], guest room: [bed, desk]}
  Student Lodgings:
    rooms:
      common room: [sofa, table, stove]
      room one: [bed, desk]
      room two: [bed, desk]
      room three: [bed, desk]
      bathroom: {objects: [shower], capacity: 1}
  Weavers Row:
    rooms:
      shared kitchen: [table, stove, sink]
      east flat: [bed, armchair]
      middle flat: [bed, easel]
      west flat: [bed, chest]
      garret: [bed]
  Sato House:
    rooms: {living room: [sofa, table, stove], bedroom: [bed, wardrobe]}
  Gate Lodge:
    rooms: {kitchen: [table, stove], bedroom: [bed], loft: [bed]}
  Pear Tree Cottage:
    rooms: {parlour: [armchair, table, stove], bedroom: [bed], studio: [bed, easel]}
