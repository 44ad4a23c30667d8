<?xml version="1.0" encoding="UTF-8"?>
<model version="7.0.0" name="plant">
  <point name="P1" positionX="0" positionY="0" type="PARK_POSITION"/>
  <point name="P2" positionX="4500" positionY="0" type="HALT_POSITION"/>
  <point name="P3" positionX="4500" positionY="3000" type="HALT_POSITION"/>
  <path name="aisle" sourcePoint="P1" destinationPoint="P2" length="5000" maxVelocity="1000" maxReverseVelocity="250" locked="false"/>
  <path name="ramp" sourcePoint="P2" destinationPoint="P3" length="3000" maxVelocity="500" maxReverseVelocity="0" locked="false">
    <property name="tcs:routingCostForwardheavy" value="Infinity"/>
  </path>
  <path name="gate" sourcePoint="P3" destinationPoint="P1" length="6000" maxVelocity="1000" maxReverseVelocity="0" locked="true"/>
  <vehicle name="V1">
    <property name="tcs:routingGroup" value="heavy"/>
  </vehicle>
  <location name="Goods in" locked="false" type="Transfer">
    <link point="P3"/>
  </location>
  <block name="Crossing" type="SINGLE_VEHICLE_ONLY">
    <member name="ramp"/>
  </block>
</model>
