coordinate_system: reference_image
levels:
  roof:
    elevation: 8
    fiducials: [[100, 0, north], [100, 200, east]]
    lanes:
      - [0, 1, {bidirectional: [4, true], graph_idx: [2, 0], orientation: [1, ""]}]
    vertices:
      - [60, 100, 0, ""]
      - [60, 180, 0, garden]
  ground:
    doors: {}
    elevation: 0
    fiducials: [[0, 0, north], [100, 0, east]]
    lanes:
      - [0, 1, {bidirectional: [4, true], graph_idx: [2, 0], orientation: [1, forward]}]
    measurements:
      - [0, 1, {distance: [3, 5]}]
    vertices:
      - [0, 20, 0, dock]
      - [50, 20, 0, ""]
  store:
    elevation: 4
    fiducials: [[0, 0, north], [100, 0, east]]
    lanes:
      - [0, 1, {bidirectional: [4, true], graph_idx: [2, 0], orientation: [1, ""]}]
    vertices:
      - [50, 20, 0, ""]
      - [50, 60, 0, shelf]
lifts:
  main:
    depth: 1
    level_doors: {ground: [front], roof: [front]}
    reference_floor_name: ground
    width: 3
    x: 50
    y: 30
    yaw: 1.5708
name: tower
reference_level_name: ground
