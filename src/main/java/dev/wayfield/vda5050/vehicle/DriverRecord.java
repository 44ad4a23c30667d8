package dev.wayfield.vda5050.vehicle;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * All that a successor must know of one vehicle. It is stored as the JSON of these fields and of
 * their parts, but for those that are {@code transient}, so a change to any needs a new format.
 */
final class DriverRecord {
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.ALL, Visibility.NONE)
          .setVisibility(PropertyAccessor.FIELD, Visibility.ANY)
          .setVisibility(PropertyAccessor.CREATOR, Visibility.ANY);

  enum Phase {
    /** Its order is being ended. Until that is certain it keeps all its holds. */
    STOPPING,
    /** It has nothing to drive, and the fleet has been told that it has halted. */
    HALTED,
    /** It drives its path. */
    ACTIVE
  }

  final int format = FORMAT;
  final OrderChannel channel;
  FleetReporter reporter;
  final GrantedPath path = new GrantedPath();
  final StationWork work = new StationWork();
  Phase phase = Phase.STOPPING;

  /** Grants for positions from before this time were handed back. */
  long resumeTime;

  @JsonCreator
  DriverRecord(
      @JsonProperty("channel") OrderChannel channel,
      @JsonProperty("reporter") FleetReporter reporter) {
    this.channel = channel;
    this.reporter = reporter;
  }

  /** Throws {@link IOException} if it is damaged, or of another release's format. */
  static DriverRecord read(byte[] bytes) throws IOException {
    JsonNode json = JSON.readTree(bytes);
    if (json.path("format").asInt() != FORMAT) {
      throw new IOException("it is not of format " + FORMAT);
    }
    return JSON.treeToValue(json, DriverRecord.class);
  }

  byte[] bytes() {
    try {
      return JSON.writeValueAsBytes(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
