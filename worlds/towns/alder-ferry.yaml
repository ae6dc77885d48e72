# A river village. Scenarios use it with `world: alder-ferry`.
places:
  Kiln Bakery:
    open: 6:00-21:00
    rooms:
      shop: [counter, table, table, bread rack]
      bakehouse: [oven, workbench, sink]
  Boatyard:
    open: 7:00-18:00
    rooms:
      shed: [workbench, boat, tool rack, desk]
  Clinic:
    open: 8:00-18:00
    rooms:
      waiting room: [desk, bench, plant]
      surgery: {objects: [couch, cabinet], capacity: 2}
  Schoolhouse:
    open: 8:00-17:00
    rooms:
      classroom: [desk, blackboard, bookshelf, piano]
  Heron Inn:
    open: 9:00-23:00
    rooms:
      taproom: [table, table, bar, fireplace, dartboard]
      kitchen: [stove, sink]
      washroom: {objects: [toilet], capacity: 1}
  Village Green:
    outdoor: true
    objects: [bench, well, notice board, flower bed]
  Adeyemi House:
    rooms:
      kitchen: [table, stove, armchair]
      front bedroom: [bed, wardrobe]
      back bedroom: [bed, desk]
  Lock Cottage:
    rooms:
      parlour: [armchair, table, stove]
      bedroom: [bed]
  Mill Flats:
    rooms:
      common room: [table, sofa, stove]
      north flat: [bed, desk]
      south flat: [bed, desk]
      bathroom: {objects: [shower], capacity: 1}
  Orchard End:
    rooms:
      kitchen: [table, stove, sofa]
      bedroom: [bed, wardrobe]
  Doctor's House:
    rooms:
      study: [armchair, table, bookshelf]
      bedroom: [bed]
