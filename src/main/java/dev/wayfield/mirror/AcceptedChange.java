package dev.wayfield.mirror;

import dev.wayfield.events.MapChange;

/** A whole change that the service accepted, and the version that it gave its map. */
public record AcceptedChange(MapChange change, long version) {}
