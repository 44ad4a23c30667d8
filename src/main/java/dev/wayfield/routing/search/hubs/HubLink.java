package dev.wayfield.routing.search.hubs;

/**
 * A route from one hub to a neighbouring one.
 *
 * @param hub where it ends
 * @param path with both hubs included; not to be changed
 */
@SuppressWarnings("ArrayRecordComponent") // Links are many, and never compared.
record HubLink(int hub, long weight, int[] path) {
  private static final int OVERHEAD_BYTES = 52;

  long bytes() {
    return OVERHEAD_BYTES + 4L * path.length;
  }
}
