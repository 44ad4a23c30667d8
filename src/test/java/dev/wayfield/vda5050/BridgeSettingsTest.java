package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.cli.Cli;
import dev.wayfield.vda5050.vehicle.VehicleRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The vehicles file and the MQTT flags. */
class BridgeSettingsTest {
  @TempDir Path folder;

  @Test
  void aRuleNeedsOnlyAMapAndAProfile() throws IOException {
    assertThat(VehiclesFile.read(file("vehicles: [{map: hall, profile: agv}]")))
        .isEqualTo(
            new VehiclesFile(
                List.of("uagv/v2", "vda5050/v3"),
                List.of(
                    new VehicleRule(
                        "*", "*", "{manufacturer}.{serial}", "hall", "agv", 0.1, 0.5, null))));
  }

  @Test
  void theFirstRuleThatMatchesCounts() throws Exception {
    var rules =
        VehiclesFile.read(
                file(
                    "vehicles: [{serial: 'x*', map: hall, profile: big}, {manufacturer: Model, serial: 'v*', map: hall, profile: agv}, {serial: v1, map: hall, profile: big}]"))
            .rules();
    var site = new ModelSite(0, 0.5);
    site.rules = rules;
    site.startBridge();
    site.add("v1", "2.1.0", "A1");
    site.run(1_000);
    assertThat(site.positions)
        .extracting(each -> each.getAgent() + " " + each.getProfile())
        .containsOnly("Model.v1 agv");
    assertThatThrownBy(() -> site.add("w", "2.1.0", "A2"))
        .hasRootCauseMessage("no rule of the vehicles file matches it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                                    | vehicles must list at least one rule
          vehicles: [{map: a}]                                  | needs a profile
          vehicles: [{map: a, profil: b}]                       | did you mean 'profile'
          vehicles: [{map: a, profile: b, serial: 007}]         | put quotes round a number
          vehicles: [{map: a, profile: b, serial: *}]           | put quotes round a value that starts with *
          vehicles: [{map: a, profile: b, tolerance: 0}]        | tolerance must be over 0
          vehicles: [{map: a, profile: b, maxOffset: 0.01}]     | must not be below tolerance
          vehicles: [{map: a, profile: b, agent: "x{name}"}]    | no other braces
          {topics: ["a/#"], vehicles: [{map: a, profile: b}]}   | with no + or #
          {topics: uagv/v2, vehicles: [{map: a, profile: b}]}   | must be a list
          """)
  void aWrongFileIsRefused(String yaml, String fault) throws IOException {
    Path file = file(yaml);
    assertThatThrownBy(() -> VehiclesFile.read(file))
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --mqtt=mqtt://me:s3cret@127.0.0.1:1                | must hold no login
          --mqtt=ws://127.0.0.1:1?token=s3cret               | must be mqtt://HOST:PORT
          --mqtt=mqtt://127.0.0.1:1 --mqtt-ca=pom.xml        | must start with mqtts://
          --mqtt=mqtts://127.0.0.1:1 --mqtt-ca=pom.xml       | holds no CERTIFICATE
          --mqtt=mqtts://127.0.0.1:1 --mqtt-key=pom.xml      | needs --mqtt-cert
          --mqtt=mqtt://127.0.0.1:1 --mqtt-password-file=pom.xml | needs --mqtt-user
          --mqtt=mqtt://127.0.0.1:1                          | vehicles.yaml: no such file
          """)
  void wrongFlagsAreRefusedBeforeAnyConnection(String flags, String fault) {
    Cli.Result result = Cli.run((Object[]) ("vda5050 -v " + flags).split(" "));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(fault).doesNotContain("s3cret");
  }

  private Path file(String yaml) throws IOException {
    return Files.writeString(folder.resolve("vehicles.yaml"), yaml);
  }
}
