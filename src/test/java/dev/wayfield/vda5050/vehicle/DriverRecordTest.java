package dev.wayfield.vda5050.vehicle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.upgrade.Fixture;
import dev.wayfield.vda5050.BridgeFixture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A record is the JSON of some classes' fields, so renaming one of those would break an upgrade.
 */
@ParameterizedClass
@MethodSource("dev.wayfield.upgrade.Fixture#afterTheFirst")
class DriverRecordTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<JsonNode> released = new ArrayList<>();

  DriverRecordTest(Fixture fixture) throws IOException {
    for (var stored : BridgeFixture.read(fixture.bridge()).entrySet()) {
      if (!stored.getKey().startsWith("#")) {
        released.add(JSON.readTree(stored.getValue()));
      }
    }
  }

  @Test
  void aReleasesRecordsAreReadWithNothingLost() throws IOException {
    for (JsonNode record : released) {
      byte[] today = DriverRecord.read(JSON.writeValueAsBytes(record)).bytes();

      assertThat(JSON.readTree(today)).isEqualTo(record);
    }
  }

  @Test
  void theFixtureHasEveryPhaseAndUnfinishedWork() {
    assertThat(released)
        .extracting(record -> record.get("phase").asText())
        .contains("STOPPING", "HALTED", "ACTIVE");
    assertThat(released)
        .anyMatch(record -> record.at("/channel/inFlight").asBoolean())
        .anyMatch(record -> record.at("/channel/factsheet").isObject())
        .anyMatch(record -> !record.at("/path/horizon").isEmpty())
        .anyMatch(record -> !record.at("/work/ends").isEmpty())
        .anyMatch(record -> record.at("/work/batches/0/started").asBoolean())
        .anyMatch(record -> !record.at("/work/batches/0/started").asBoolean(true));
  }
}
