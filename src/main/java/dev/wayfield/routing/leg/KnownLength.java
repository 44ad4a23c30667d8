package dev.wayfield.routing.leg;

import dev.wayfield.map.network.Network;

/**
 * The length that pricing the rest of a leg added up on the way. Every answer needs both, and a
 * second walk would slow each position by up to a fifth.
 */
record KnownLength(Network network, double offset, double length) {
  boolean isOf(Network asked, double askedOffset) {
    return network.equals(asked) && offset == askedOffset;
  }
}
