package dev.wayfield.map.turn;

/** How far a leg has come: out of the roads for destinations, along the others, and in again. */
enum Stage {
  LEAVING,
  THROUGH,
  ARRIVING
}
