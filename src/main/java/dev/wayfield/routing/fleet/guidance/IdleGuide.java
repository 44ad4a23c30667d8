package dev.wayfield.routing.fleet.guidance;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;

/** Guides a member that has nowhere to go: it stays put, and any move is as bad as another. */
public final class IdleGuide implements Guide {
  private final Network network;
  private final ArcBuffer arcs = new ArcBuffer();

  public IdleGuide(Network network) {
    this.network = network;
  }

  @Override
  public void choices(int node, Choices choices) {
    choices.clear(node, 0);
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      if (arcs.node(i) != node) {
        // Nobody is sent up in a lift just to be out of the way, if a step will do.
        choices.add(arcs.node(i), Network.isLink(arcs.id(i)) ? 4 * STEP : STEP);
      }
    }
  }

  @Override
  public boolean isNearer(int node, int than) {
    return false;
  }
}
