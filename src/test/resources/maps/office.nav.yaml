building_name: office
levels:
  L1:
    lanes:
    - [0, 1, {speed_limit: 0.5, door_name: front}]
    - [1, 0, {speed_limit: 0, door_name: front}]
    - [1, 2, {}]
    vertices:
    - [0.0, 0.0, {name: dock, is_charger: true}]
    - [4.5, 0.0, {name: '', mutex: lobby}]
    - [4.5, 3.0, {name: '', lift: north}]
  L2:
    lanes:
    - [0, 1, {mutex: corridor}]
    vertices:
    - [4.5, 3.0, {name: '', lift: north}]
    - [8.5, 3.0, {name: desk}]
