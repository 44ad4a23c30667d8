package dev.wayfield.formats;

import dev.wayfield.events.Place;

/** A place, and what its user calls it. */
public record NamedPlace(String name, Place place) {}
