package dev.wayfield.cli.maps;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.tools.mirror.MapMirror;
import dev.wayfield.tools.picture.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    header = "Show a map of a cluster as it stands, with its profiles, overlays and goals.",
    description = "")
final class MapShowCommand extends AbstractCommand {

  @Parameters(paramLabel = "NAME", description = "The map.")
  private String name = "";

  @Option(
      names = "--json",
      description =
          "Print the whole map as one map-change, which send and plan accept. Timers are left out.")
  private boolean json;

  @Option(names = "--png", paramLabel = "FILE", description = "Draw the map.")
  private @Nullable Path png;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "Draw it as this profile sees it. Default: as a request that names none does.")
  private @Nullable String profile;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() throws IOException {
    OutputFiles.check("--png", png);
    if (profile != null && png == null) {
      throw CommandException.badInput("--profile needs --png");
    }
    MapRepository maps = MapMirror.read(clusterOptions.connect());
    MapViews map = ClusterMaps.find(maps, name);
    if (png != null) {
      String seer = map.profiles().agent(profile, 0).profile();
      Picture.of(map.seenBy(profile))
          .seenBy(seer)
          .caption(seer == null ? name : name + ", for " + seer)
          .write(png);
    }
    if (json) {
      out().println(EventJson.format(Objects.requireNonNull(maps.describe(name))));
      return ExitStatus.DONE;
    }
    out()
        .printf(
            "%s: a %s of %s, at version %s%n",
            Descriptions.text(name),
            map.layout().kind(),
            MapText.size(map.layout()),
            maps.version(name));
    if (!map.layout().floors().isEmpty()) {
      out().println("Floors: " + Descriptions.text(String.join(", ", map.layout().floors())));
    }
    printProfiles(map.profiles());
    print("Overlays", MapText.overlays(map));
    print("Goals", MapText.goals(map));
    return ExitStatus.DONE;
  }

  private void printProfiles(Profiles profiles) {
    if (!profiles.names().isEmpty()) {
      out().println("Profiles:");
    }
    for (AgentProfile each : profiles.all()) {
      boolean isDefault = each.getName().equals(profiles.defaultName());
      out().println("  " + Descriptions.profile(each) + (isDefault ? ", the default" : ""));
    }
  }

  private void print(String heading, List<ResolvedEdit> edits) {
    out().println(heading + (edits.isEmpty() ? ": none" : ":"));
    edits.forEach(named -> out().println("  " + line(named)));
  }

  private static String line(ResolvedEdit named) {
    Edit edit = named.edit();
    String effect =
        switch (edit.getOp()) {
          case BLOCK -> "closes ";
          case COST -> "factor " + Descriptions.number(edit.getFactor()) + " on ";
          case SPEED -> "speeds on ";
          case ONE_WAY -> "one-way, " + Descriptions.heading(edit) + ", on ";
          case LINK -> "cost " + Descriptions.number(edit.getCost()) + " over the link ";
          case ZONE -> "at most " + Descriptions.count(edit.getCapacity(), "member") + " in ";
          default -> "";
        };
    String timer =
        edit.getTtlMs() > 0 ? ", for " + Descriptions.number(edit.getTtlMs() / 1000.0) + " s" : "";
    return "%s: %s%s, since version %s%s"
        .formatted(
            Descriptions.text(String.valueOf(edit.getName())),
            effect,
            Descriptions.site(edit) + Descriptions.audienceOf(edit),
            named.version(),
            timer);
  }
}
