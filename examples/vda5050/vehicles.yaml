vehicles:
  - manufacturer: Virtual
    agent: "{serial}"
    map: hall
    profile: agv
