package dev.wayfield.cli.replay;

import dev.wayfield.cli.options.HttpOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.EventWriter;
import dev.wayfield.replay.playback.EventExport;
import dev.wayfield.replay.playback.NamedChanges;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.playback.ReplayVerifier;
import dev.wayfield.replay.playback.Selection;
import dev.wayfield.replay.playback.WhatIf;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "replay",
    header = "Run a recording again: print, verify, view or export it, or leave a change out.",
    description = {
      "Prints the answers as JSON Lines. A selection only limits what is shown: the whole journal"
          + " still runs. A damaged recording runs as far as it is whole, and then exits with 2.",
      RecordingFile.TIME_HELP
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  wayfield replay run.avro --verify",
      "  wayfield replay run.avro --view",
      "  wayfield replay run.avro --without spill-7",
      "  wayfield replay run.avro --until 14:03 --goal dock --png dock.png",
      "  wayfield replay run.avro --agent r17 --export r17.jsonl"
    })
public final class ReplayCommand extends AbstractCommand {
  @Parameters(paramLabel = "FILE", description = "A recording from `wayfield record`.")
  private Path file = Path.of("");

  @Option(
      names = "--verify",
      description = "Compare with the recorded answers, byte for byte. A difference exits with 1.")
  private boolean verify;

  @Option(
      names = "--without",
      paramLabel = "CHANGE",
      description = "What if this map change had not come? Give its id, or its version as v12.")
  private List<String> without = new ArrayList<>();

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Write the events that led to the run, for `plan` and `send`; - is stdout.")
  private @Nullable Path export;

  @Option(names = "--view", description = "Open it in the viewer, until Ctrl-C.")
  private boolean view;

  @Mixin private SelectionOptions selectionOptions = new SelectionOptions();
  @Mixin private SnapshotOptions snapshot = new SnapshotOptions();
  @Mixin private HttpOptions http = new HttpOptions();

  @Override
  public Integer call() throws Exception {
    if (view) {
      return view();
    }
    boolean whatIf = !without.isEmpty();
    if (Stream.of(verify, whatIf, export != null).filter(chosen -> chosen).count() > 1) {
      throw CommandException.badInput("give only one of --verify, --without and --export");
    }
    if ((whatIf || export != null) && (snapshot.isWanted() || selectionOptions.stopsAtVersion())) {
      throw CommandException.badInput(
          "--without and --export cannot stop at a version, or write a map, a table or a picture");
    }
    snapshot.check(file);
    boolean streamsOutput = !verify && !whatIf && !snapshot.isWanted();
    try (var opened = new RecordingFile(file, console(), streamsOutput)) {
      Selection selection = selectionOptions.in(opened);
      int status = ExitStatus.DONE;
      if (export != null) {
        export(opened, selection, export);
      } else if (whatIf) {
        whatIf(opened, selection);
      } else {
        status = replay(opened, selection);
      }
      if (status == ExitStatus.DONE) {
        opened.requireWhole();
      }
      return status;
    }
  }

  private int view() throws Exception {
    for (OptionSpec given : spec.commandLine().getParseResult().matchedOptions()) {
      if (!given.longestName().matches("--(view|verbose|read-only|http-.*)")) {
        throw CommandException.badInput(
            "--view shows the whole recording, and does not go with " + given.longestName());
      }
    }
    HttpSettings web = http.settings(0);
    try (var shutdown = new ResourceScope()) {
      HttpOptions.printAddress(shutdown.open(() -> Viewer.recording(web, file)), web, out());
      new CountDownLatch(1).await();
    }
    return ExitStatus.DONE;
  }

  private int replay(RecordingFile opened, Selection selection) throws IOException {
    warnIfRevisionDiffers(opened);
    var replay = new Replay(opened.recording());
    selectionOptions.limit(replay, selection);
    if (verify) {
      if (!verify(opened, replay, selection)) {
        return ExitStatus.NEGATIVE;
      }
    } else if (snapshot.isWanted()) {
      replay.steps().forEach(unprinted -> {});
    } else {
      print(replay, selection);
    }
    opened.endProgress();
    if (snapshot.isWanted()) {
      snapshot.write(replay, selection).forEach(this::note);
    }
    return ExitStatus.DONE;
  }

  private void print(Replay replay, Selection selection) {
    try (var lines = new EventWriter(console().bytesOut())) {
      replay
          .steps()
          .filter(step -> selection.hasTime(step.time()))
          .forEach(
              step -> {
                for (Answer answer : step.answers()) {
                  answer.events().stream().filter(selection::hasAnswer).forEach(lines::write);
                }
              });
    }
  }

  private boolean verify(RecordingFile opened, Replay replay, Selection selection) {
    var verifier = new ReplayVerifier(opened.recording().header(), selection);
    List<String> difference =
        replay
            .steps()
            .map(verifier::check)
            .filter(lines -> !lines.isEmpty())
            .findFirst()
            .orElse(List.of());
    opened.endProgress();
    if (difference.isEmpty() && verifier.isIdle() && selectionOptions.namesAgentOrMap()) {
      opened.requireWhole();
      throw CommandException.badInput(
          "nothing to verify: the recording has no answer for that --agent or --map");
    }
    (difference.isEmpty() ? List.of(verifier.summary()) : difference).forEach(out()::println);
    return difference.isEmpty();
  }

  private void whatIf(RecordingFile opened, Selection selection) throws IOException {
    warnIfRevisionDiffers(opened);
    SortedMap<Long, String> changes;
    try (var firstPass = new RecordingFile(file, console(), false)) {
      changes = NamedChanges.find(firstPass.recording(), without);
    }
    var whatIf = new WhatIf(opened.recording(), changes.keySet(), selection);
    List<WhatIf.Difference> differences = whatIf.run();
    opened.endProgress();
    WhatIfReport.print(changes.values(), whatIf.requests(), differences, out());
    WhatIfReport.print(whatIf.queries(), out());
  }

  private void export(RecordingFile opened, Selection selection, Path target) throws IOException {
    boolean stdout = target.toString().equals("-");
    OutputFiles.check("--export", stdout ? null : target, file);
    Selection slice = selection;
    if (selection.agent() != null) {
      try (var firstPass = new RecordingFile(file, console(), false)) {
        slice = EventExport.narrowed(firstPass.recording(), selection);
        if (Set.of().equals(slice.maps())) {
          firstPass.requireWhole();
          throw CommandException.badInput(
              "nothing to export: the recording has no request for that --agent");
        }
      }
    }

    try (OutputStream bytes = stdout ? console().bytesOut() : Files.newOutputStream(target);
        var events = new EventWriter(bytes)) {
      EventExport.events(opened.recording(), slice, events::write);
    }
  }

  private void warnIfRevisionDiffers(RecordingFile opened) {
    String sentence = opened.otherRevision();
    if (sentence != null && verify) {
      out().println(StringUtils.capitalize(sentence) + ".");
    } else if (sentence != null) {
      note(sentence);
    }
  }
}
