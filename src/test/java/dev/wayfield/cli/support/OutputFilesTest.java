package dev.wayfield.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.EventJson;
import dev.wayfield.replay.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "map inspect IN --png",
        "route IN --from 0,0 --to 1,0 --png",
        "route IN --from 0,0 --to 1,0 --geojson",
        "compare IN --png",
        "replay IN --export",
        "replay IN --png",
        "replay IN --write-map",
        "replay IN --goal 0,0 --write-table"
      })
  void noCommandOverwritesItsInputOrWorksForAFileThatCannotBeMade(
      String command, @TempDir Path folder) throws IOException {
    Path input = folder.resolve("input");
    if (command.startsWith("replay")) {
      Recordings.record(EventJson.format(JsonEvents.change("'map':'m'," + JsonEvents.RING)), input);
    } else {
      Files.writeString(input, "....\n....\n");
    }
    byte[] before = Files.readAllBytes(input);
    Object[] args =
        Stream.of(command.split(" ")).map(word -> word.equals("IN") ? input : word).toArray();

    Cli.Result same = Cli.run(ArrayUtils.add(args, folder.resolve("./input")));
    Cli.Result nowhere = Cli.run(ArrayUtils.add(args, folder.resolve("absent/output")));

    assertThat(input).hasBinaryContent(before);
    assertThat(same.err()).contains("would overwrite");
    assertThat(nowhere.err()).contains("a folder that exists");
    assertThat(nowhere.out()).isEmpty();
    assertThat(List.of(same.status(), nowhere.status())).containsOnly(ExitStatus.BAD_INPUT);
  }
}
